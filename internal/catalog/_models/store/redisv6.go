//reslint:package github.com/go-redis/redis github.com/go-redis/redis/v7

// Package redis makes one attempt until MaxRetries is set, and then waits with
// jitter. A read ends after 3s, unless that is switched off. The attempts of a
// cluster or ring are not counted.
package redis

import (
	"context"
	"errors"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

var Nil = errors.New("redis: nil")

type Options struct {
	Addr                             string
	MaxRetries                       int
	MinRetryBackoff, MaxRetryBackoff time.Duration
	ReadTimeout                      time.Duration
}

// Client has its commands in the fields that the real one embeds.
type Client struct{ cmdable, baseClient commands }

type commands struct {
	client  *Client
	options *Options
}

func NewClient(o *Options) *Client {
	c := &Client{}
	c.cmdable, c.baseClient = commands{c, o}, commands{c, o}
	return c
}

func NewFailoverClient(o *Options) *Client { return NewClient(o) }

// WithContext gives a deadline in v7 only, so the copy is not judged.
func (c *Client) WithContext() any { return model.Unknown[any]() }

func (c *Client) ANY(op model.Op) (any, error) { return c.cmdable.ANY(op) }

const (
	blocking = " BLPop BRPop BRPopLPush BZPopMin BZPopMax XRead XReadGroup XReadStreams Wait "
	others   = " AddHook Close Conn Context Options Pipeline PoolStats PSubscribe SetLimiter String Subscribe TxPipeline WithTimeout WrapProcess WrapProcessPipeline "
)

func (c *commands) ANY(op model.Op) (any, error) {
	o := c.options
	if op.Fails || sdk.Is(op.Name, others) || !model.Known(o) {
		return ANY(op)
	}
	call := model.Call{
		Ctx: model.Limit(sdk.Context(op), sdk.Or(o.ReadTimeout, 3*time.Second), c.client), Protocol: "redis",
		Method: op.Name, Target: o.Addr + "?" + model.Mix("", op.Args), Stream: sdk.Is(op.Name, blocking),
	}
	for n := 0; ; n++ {
		err := model.Do(call)
		if err == nil || n >= o.MaxRetries || !sdk.Broken(err) {
			return &Cmd{sdk.Hide(err)}, nil
		}
		model.Sleep(context.Background(), sdk.Spread(sdk.Doubling(sdk.Or(o.MinRetryBackoff, 8*time.Millisecond), sdk.Or(o.MaxRetryBackoff, 512*time.Millisecond), n+1), 1), true)
	}
}

// Cmd stands for the result of every command.
type Cmd struct{ err error }

func (c *Cmd) ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	return nil, c.err
}

// ANY covers pipelines, clusters and rings, and clients that were built out of sight.
func ANY(op model.Op) (any, error) {
	switch {
	case op.Fails && sdk.Is(op.Name, " Exec Pipelined TxPipelined "):
		model.Escape(op.Args)
		return nil, sdk.Unseen("redis", op)
	case !op.Fails && !sdk.Is(op.Name, others+blocking) && (strings.HasSuffix(op.Type, "mdable") || op.Type == "UniversalClient"):
		return &Cmd{sdk.Unseen("redis", op)}, nil
	}
	return sdk.Other(op)
}
