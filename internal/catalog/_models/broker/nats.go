//reslint:package github.com/nats-io/nats.go github.com/nats-io/nats.go/jetstream

// Package nats connects within 2s. A request has the timeout or context that it is
// given, and a JetStream call 5s. Publishing only fills a buffer.
package nats

import (
	"context"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type Options struct {
	Url                  string
	Timeout              time.Duration
	RetryOnFailedConnect bool
}

type option func(*Options) error

func Timeout(d time.Duration) option {
	return func(o *Options) error { o.Timeout = d; return nil }
}

func RetryOnFailedConnect(on bool) option {
	return func(o *Options) error { o.RetryOnFailedConnect = on; return nil }
}

type Conn struct{ url string }

func Connect(url string, opts ...option) (*Conn, error) {
	o := Options{Url: url}
	for _, set := range opts {
		if model.Known(set) {
			set(&o)
		}
	}
	return o.Connect()
}

func (o Options) Connect() (*Conn, error) {
	if model.Known(o.RetryOnFailedConnect) && o.RetryOnFailedConnect { // it goes on in the background
		return &Conn{o.Url}, model.Local()
	}
	if o.Timeout == 0 {
		o.Timeout = 2 * time.Second
	}
	err := model.Do(model.Call{Ctx: model.Limit(context.Background(), o.Timeout, nil), Protocol: "nats", Method: "connect", Target: o.Url})
	return &Conn{o.Url}, sdk.Hide(err)
}

func (c *Conn) ANY(op model.Op) (any, error) {
	switch op.Name {
	case "Request", "RequestMsg":
		return nil, send(model.Limit(context.Background(), model.As[time.Duration](op.Last), nil), c.url, op)
	case "RequestWithContext", "RequestMsgWithContext":
		return nil, send(op.Ctx, c.url, op)
	}
	return sdk.Other(op)
}

// ANY covers JetStream, whose options can change its timeout but not lift it.
func ANY(op model.Op) (any, error) {
	published := strings.HasPrefix(op.Type, "JetStream") && sdk.Is(op.Name, " Publish PublishMsg ")
	if published || op.Type != "" && op.HasContext && op.Fails && strings.HasSuffix(model.Package(), "/jetstream") {
		ctx := op.Ctx
		if !op.HasContext {
			ctx = model.Unknown[context.Context]() // an option may give one
		}
		return nil, send(model.Limit(ctx, model.Setting("the JetStream timeout", 5*time.Second), nil), model.Unknown[string](), op)
	}
	return sdk.Other(op)
}

func send(ctx context.Context, url string, op model.Op) error {
	return sdk.Hide(model.Do(model.Call{Ctx: ctx, Protocol: "nats", Method: op.Name, Target: url + "?" + model.Mix("", op.Args)}))
}
