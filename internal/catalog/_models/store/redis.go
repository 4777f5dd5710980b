//reslint:package github.com/redis/go-redis/v9 github.com/go-redis/redis/v[89]

// Package redis makes 4 attempts at any command after a network error, with
// jitter. A read ends after 5s (3s before 9.22.0), unless that is switched off.
package redis

import (
	"errors"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

var Nil = errors.New("redis: nil")

// Options stands for those of the cluster, ring, failover and universal clients too.
type Options struct {
	Addr                             string
	MaxRetries, MaxRedirects         int
	MinRetryBackoff, MaxRetryBackoff time.Duration
	ReadTimeout                      time.Duration
}

type (
	ClusterOptions   Options
	FailoverOptions  Options
	RingOptions      Options
	UniversalOptions Options
)

// ParseURL gives the defaults, which the URL can change.
func ParseURL(url string) (*Options, error) {
	return &Options{Addr: model.Mix("", url)}, model.Local()
}

type Client struct {
	cmdable *Client // as the real one embeds its commands
	options Options
	retries int
}

func NewClient(o *Options) *Client {
	c := &Client{options: *o, retries: o.MaxRetries}
	c.cmdable = c
	return c
}

func NewFailoverClient(o *Options) *Client  { return NewClient(o) }
func NewUniversalClient(o *Options) *Client { return NewClient(o) }
func NewRing(o *Options) *Client            { return NewClient(o) }

func NewClusterClient(o *Options) *Client {
	c := NewClient(o)
	c.retries = o.MaxRedirects
	return c
}

func (c *Client) WithTimeout(d time.Duration) *Client {
	o := c.options
	o.ReadTimeout = d
	return NewClient(&o)
}

func (c *Client) ANY(op model.Op) (any, error) {
	switch {
	case sdk.Is(op.Name, " Pipeline TxPipeline "):
		return &Pipeline{c}, nil
	case sdk.Is(op.Name, " Conn WithContext "):
		return c, nil
	case op.Name == "Watch":
		return nil, model.As[func(*Client) error](op.Args[1])(c)
	case !op.HasContext || strings.HasSuffix(op.Name, "Subscribe") || strings.HasPrefix(op.Name, "ForEach"):
		return sdk.Other(op)
	}
	err := c.process(op)
	if op.Fails {
		return nil, err
	}
	return &Cmd{err}, nil
}

const blocking = " BLPop BRPop BRPopLPush BLMove BLMPop BZPopMin BZPopMax BZMPop XRead XReadGroup XReadStreams Wait "

func (c *Client) process(op model.Op) error {
	if !model.Known(c.cmdable) {
		return sdk.Unseen("redis", op)
	}
	o := c.options
	timeout, first, longest := 5*time.Second, 10*time.Millisecond, time.Second
	if model.Before("v9.22.0") {
		timeout, first, longest = 3*time.Second, 8*time.Millisecond, 512*time.Millisecond
	}
	call := model.Call{
		Ctx: model.Limit(op.Ctx, sdk.Or(o.ReadTimeout, timeout), c), Protocol: "redis",
		Method: op.Name, Target: o.Addr + "?" + model.Mix("", op.Args), Stream: sdk.Is(op.Name, blocking),
	}
	retries := sdk.Or(c.retries, 3)
	for n := 0; ; n++ {
		err := model.Do(call)
		if err == nil || n >= retries || !sdk.Broken(err) {
			return sdk.Hide(err)
		}
		if err := model.Sleep(op.Ctx, sdk.Spread(sdk.Doubling(sdk.Or(o.MinRetryBackoff, first), sdk.Or(o.MaxRetryBackoff, longest), n+1), 0.5), false); err != nil {
			return err
		}
	}
}

// Pipeline only queues commands, until Exec.
type Pipeline struct{ client *Client }

func (p *Pipeline) ANY(op model.Op) (any, error) {
	if op.Name == "Exec" {
		return nil, p.client.process(op)
	}
	return nil, model.Local()
}

// Cmd stands for the result of every command.
type Cmd struct{ err error }

func (c *Cmd) ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	return nil, c.err
}

// ANY covers scripts, and clients that were built out of sight.
func ANY(op model.Op) (any, error) {
	switch {
	case op.Type == "Script" && op.HasContext:
		return model.As[*Client](op.Args[1]).ANY(op)
	case op.Type == "Pipeliner" && op.Name == "Exec":
		return nil, sdk.Unseen("redis", op)
	case op.HasContext && (strings.HasSuffix(op.Type, "mdable") || op.Type == "UniversalClient"):
		return model.Unknown[*Client]().ANY(op)
	}
	return sdk.Other(op)
}
