//reslint:package github.com/gomodule/redigo/redis github.com/garyburd/redigo/redis

// Package redigo makes one attempt at a command. It has no timeout until
// DialReadTimeout, unless the call has a timeout or a context of its own.
package redigo

import (
	"context"
	"errors"
	"net"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

var ErrNil = errors.New("redigo: nil returned")

type conn struct {
	address                  string
	dialTimeout, readTimeout time.Duration
	err                      error // of the dial, which a pool's Get does not return
	unsure                   bool
}

// unseen returns a connection that was made out of sight.
func unseen() *conn { return &conn{address: model.Unknown[string](), unsure: true} }

type DialOption struct{ set func(*conn) }

func DialReadTimeout(d time.Duration) DialOption {
	return DialOption{func(c *conn) { c.readTimeout = d }}
}

func DialConnectTimeout(d time.Duration) DialOption {
	return DialOption{func(c *conn) { c.dialTimeout = d }}
}

func DialNetDial() DialOption     { return DialOption{func(c *conn) { c.unsure = true }} }
func DialContextFunc() DialOption { return DialNetDial() }

func DialContext(ctx context.Context, network, address string, opts ...DialOption) (any, error) {
	// Not all older versions have the default, and v2.0.0 is one of the oldest.
	c := &conn{address: address, dialTimeout: model.Unknown[time.Duration](), unsure: model.Sure(network) && network == "unix"}
	if !model.Before("v1.8.9") && model.Before("v2.0.0-0") {
		c.dialTimeout = 30 * time.Second
	}
	for _, o := range opts {
		if model.Known(o.set) {
			o.set(c)
		} else {
			c.unsure = true
		}
	}
	if model.Sure(pooled) && pooled {
		return c, model.Local()
	}
	_, err := (&net.Dialer{Timeout: c.dialTimeout}).DialContext(ctx, network, address)
	return c, err
}

func Dial(network, address string, opts ...DialOption) (any, error) {
	return DialContext(context.Background(), network, address, opts...)
}

func DialURL(url string, opts ...DialOption) (any, error) { return Dial("tcp", url, opts...) }

func DialURLContext(ctx context.Context, url string, opts ...DialOption) (any, error) {
	return DialContext(ctx, "tcp", url, opts...)
}

func DialTimeout(network, address string, connect, read time.Duration) (any, error) {
	return Dial(network, address, DialConnectTimeout(connect), DialReadTimeout(read))
}

// pooled is set while a pool gets a connection. It has an idle one nearly always, so
// its dial is no call of its user's, and a loop around it is no reconnect loop.
var pooled bool

type Pool struct {
	Dial        func() (any, error)
	DialContext func(context.Context) (any, error)
	MaxActive   int
}

func NewPool(dial func() (any, error)) *Pool { return &Pool{Dial: dial} }

func (p *Pool) GetContext(ctx context.Context) (any, error) {
	if !model.Known(p.MaxActive) || p.MaxActive > 0 {
		model.Gate(p.MaxActive)
	}
	pooled = true
	c, err := p.dial(ctx)
	pooled = false
	return c, err
}

func (p *Pool) dial(ctx context.Context) (any, error) {
	switch {
	case model.Known(p.DialContext) && p.DialContext != nil:
		return p.DialContext(ctx)
	case model.Known(p.Dial) && p.Dial != nil:
		return p.Dial()
	}
	return unseen(), model.Local()
}

func (p *Pool) Get() any {
	c, err := p.GetContext(context.Background())
	if model.Replaying() && err != nil {
		return &conn{err: err}
	}
	return c
}

const blocking = " BLPOP BRPOP BRPOPLPUSH BLMOVE BLMPOP BZPOPMIN BZPOPMAX BZMPOP XREAD XREADGROUP WAIT MONITOR" +
	" blpop brpop brpoplpush blmove blmpop bzpopmin bzpopmax bzmpop xread xreadgroup wait monitor "

func (c *conn) do(ctx context.Context, timeout time.Duration, command string, args any) (any, error) {
	if model.Replaying() && model.Known(c.err) && c.err != nil {
		return nil, c.err
	}
	return model.Reply[any](), sdk.Hide(model.Do(model.Call{
		Ctx: model.Limit(ctx, timeout, c), Protocol: "redis", Method: command, Target: c.address + "?" + model.Mix("", args),
		Stream: model.Sure(command) && sdk.Is(command, blocking), Unsure: c.unsure,
	}))
}

func (c *conn) Do(command string, args any) (any, error) {
	return c.DoContext(context.Background(), command, args)
}

func (c *conn) DoContext(ctx context.Context, command string, args any) (any, error) {
	return c.do(ctx, c.readTimeout, command, args)
}

func (c *conn) DoWithTimeout(d time.Duration, command string, args any) (any, error) {
	return c.do(context.Background(), d, command, args)
}

func (c *conn) Err() error {
	if model.Replaying() && model.Known(c.err) {
		return c.err
	}
	return model.Local()
}

// of returns the connection in an interface, unless it is a wrapper or out of sight.
func of(v any) *conn {
	if c, ok := v.(*conn); model.Known(v) && ok {
		return c
	}
	return unseen()
}

func DoContext(c any, ctx context.Context, command string, args any) (any, error) {
	return of(c).DoContext(ctx, command, args)
}

func DoWithTimeout(c any, d time.Duration, command string, args any) (any, error) {
	return of(c).DoWithTimeout(d, command, args)
}

type Script struct{}

func (*Script) Do(c, args any) (any, error) { return of(c).Do("EVALSHA", args) }

func (*Script) DoContext(ctx context.Context, c, args any) (any, error) {
	return of(c).DoContext(ctx, "EVALSHA", args)
}

const converters = " Bool Bytes ByteSlices Float64 Float64s Float64Map Int Ints IntMap Int64 Int64s Int64Map MultiBulk Positions" +
	" String Strings StringMap Uint64 Uint64s Uint64Map Values "

// ANY covers the other options, the funcs that convert a reply, and connections out of sight.
func ANY(op model.Op) (any, error) {
	switch {
	case op.Type == "" && strings.HasPrefix(op.Name, "Dial"):
		return DialOption{func(*conn) {}}, nil
	case op.Type == "" && sdk.Is(op.Name, converters):
		if err, failed := op.Last.(error); failed {
			return nil, err
		}
	case op.Type == "Conn" && op.Name == "Do":
		return unseen().Do(model.As[string](op.Args[0]), op.Last)
	}
	return sdk.Other(op)
}
