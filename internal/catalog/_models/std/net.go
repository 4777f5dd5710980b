//reslint:package net

package net

import (
	"context"
	"strings"
	"time"

	"reslint/model"
)

type Error interface {
	error
	Timeout() bool
	Temporary() bool
}

type OpError struct {
	Op, Net string
	Err     error
}

func (e *OpError) Error() string   { return e.Op + " tcp: " + e.Err.Error() }
func (e *OpError) Unwrap() error   { return e.Err }
func (e *OpError) Temporary() bool { return e.Timeout() }

func (e *OpError) Timeout() bool {
	model.Examine()
	t, ok := e.Err.(interface{ Timeout() bool })
	return ok && t.Timeout()
}

func JoinHostPort(host, port string) string { return host + ":" + port }

type Dialer struct {
	Timeout  time.Duration
	Deadline time.Time
}

func Dial(network, address string) (Conn, error) {
	return (*Dialer).dial(nil, context.Background(), network, address, 0)
}

func DialTimeout(network, address string, d time.Duration) (Conn, error) {
	return (*Dialer).dial(nil, context.Background(), network, address, d)
}

type TCPAddr struct{}

func DialTCP(network string, _, _ *TCPAddr) (*TCPConn, error) {
	conn, err := Dial(network, model.Unknown[string]())
	if err != nil {
		return nil, err
	}
	return conn.(*TCPConn), nil
}

func (d *Dialer) Dial(network, address string) (Conn, error) {
	return d.DialContext(context.Background(), network, address)
}

func (d *Dialer) DialContext(ctx context.Context, network, address string) (Conn, error) {
	return d.dial(d.Bound(ctx), network, address, 0)
}

// Bound is for models: it adds the dialer's timeout and deadline to a context.
func (d *Dialer) Bound(ctx context.Context) context.Context {
	return model.Limit(model.Limit(ctx, d.Timeout, d), left(d.Deadline), d)
}

// left returns the time until a deadline, or 0 if there is none.
func left(deadline time.Time) time.Duration {
	if deadline.IsZero() {
		return 0
	}
	return time.Until(deadline)
}

func (d *Dialer) dial(ctx context.Context, network, address string, limit time.Duration) (Conn, error) {
	c := &TCPConn{address: address, local: model.Known(network) && strings.HasPrefix(network, "unix")}
	if c.local || model.Known(network) && strings.HasPrefix(network, "udp") {
		return c, model.Local() // nothing goes over the network yet
	}
	if err := send(model.Call{Ctx: model.Limit(ctx, limit, d), Protocol: "dial", Target: address}); err != nil {
		return nil, err
	}
	return c, nil
}

type Conn interface {
	Read([]byte) (int, error)
	Write([]byte) (int, error)
	SetDeadline(time.Time) error
}

type TCPConn struct {
	address string
	asked   bool
	local   bool
	limit   time.Duration
}

// Connected is for models, which make a dial of their own.
func Connected(address string) *TCPConn { return &TCPConn{address: address} }

func (c *TCPConn) Write([]byte) (int, error) {
	c.asked = true
	return model.Unknown[int](), model.Local()
}

// Read is the wait for a reply if it follows a write, on a connection made for that.
func (c *TCPConn) Read([]byte) (int, error) { return model.Unknown[int](), c.Reply() }

// Reply is for the models of readers.
func (c *TCPConn) Reply() error { return c.Await("tcp", "read") }

// Await waits for the peer, for the models of protocols over a connection.
func (c *TCPConn) Await(protocol, method string) error {
	if c.local {
		return model.Local()
	}
	return send(model.Call{Ctx: model.Limit(context.Background(), c.limit, c), Protocol: protocol, Method: method, Target: c.address, Stream: method == "read" && (!c.asked || model.Lasting(c))})
}

// Handshake is Await for a peer that the caller may give up on by closing the connection.
func (c *TCPConn) Handshake(protocol string) error {
	ctx, unsure := context.Background(), c.local || model.Lasting(c)
	if unsure {
		ctx = model.Unknown[context.Context]()
	}
	return send(model.Call{Ctx: model.Limit(ctx, c.limit, nil), Protocol: protocol, Method: "handshake", Target: c.address, Unsure: unsure})
}

// Command is Await for a later step of a session, which is excused if an earlier one has the blame.
func (c *TCPConn) Command(protocol, method, query string, excused bool) error {
	if c.local {
		return model.Local()
	}
	ctx, unsure := context.Background(), excused || model.Lasting(c)
	if unsure || c.Timed() { // the deadline may be that of the caller's context
		ctx = model.Unknown[context.Context]()
	}
	return send(model.Call{Ctx: model.Limit(ctx, c.limit, c), Protocol: protocol, Method: method, Target: c.address + query, Unsure: unsure})
}

// Timed is for models: it reports whether a deadline may be in force.
func (c *TCPConn) Timed() bool { return !model.Sure(c.limit) || c.limit != 0 }

func (c *TCPConn) SetReadDeadline(t time.Time) error { return c.SetDeadline(t) }

func (c *TCPConn) SetDeadline(t time.Time) error {
	c.limit = left(t)
	return model.Local()
}

// send has no status to give.
func send(c model.Call) error {
	_, err := model.Send(c)
	return err
}
