//reslint:package github.com/hashicorp/consul/api

// Package consul is Consul's client. It makes one attempt, and has no timeout but that
// of its HttpClient or of the context in a call's options. A query with a WaitIndex,
// WaitHash or WaitTime is a long poll.
package consul

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type Config struct {
	Transport  *http.Transport
	HttpClient *http.Client
}

func DefaultConfig() *Config           { return &Config{Transport: &http.Transport{}} }
func DefaultConfigWithLogger() *Config { return DefaultConfig() }
func DefaultNonPooledConfig() *Config  { return DefaultConfig() }

func NewHttpClient(t *http.Transport) (*http.Client, error) {
	return &http.Client{Transport: t}, model.Local()
}

// Client stands for its endpoints too.
type Client struct{ client *http.Client }

func NewClient(c *Config) (*Client, error) {
	if model.Known(c.Transport) && c.Transport == nil {
		c.Transport = &http.Transport{}
	}
	if model.Known(c.HttpClient) && c.HttpClient == nil {
		c.HttpClient = &http.Client{Transport: c.Transport}
	}
	return &Client{c.HttpClient}, model.Local()
}

type QueryOptions struct {
	WaitIndex uint64
	WaitHash  string
	WaitTime  time.Duration
	ctx       context.Context
}

func (o *QueryOptions) WithContext(ctx context.Context) *QueryOptions {
	copied := QueryOptions{}
	if !model.Known(o) || o != nil {
		copied = *o
	}
	copied.ctx = ctx
	return &copied
}

type WriteOptions struct{ ctx context.Context }

func (*WriteOptions) WithContext(ctx context.Context) *WriteOptions { return &WriteOptions{ctx} }

type StatusError struct{ Code int }

func (e StatusError) Error() string {
	return fmt.Sprintf("Unexpected response code: %d (%s)", e.Code, model.Reply[string]())
}

const (
	withOptions = " Catalog ConfigEntries Coordinate Event Health KV PreparedQuery Session Txn " // as the last argument
	endpoints   = withOptions + "ACL Agent Connect Namespaces Operator Partitions Peerings Raw Snapshot Status "
	plain       = " CheckDeregister CheckRegister Checks Datacenters FailTTL Leader Members NodeName PassTTL Peers Self" +
		" ServiceDeregister ServiceRegister Services UpdateTTL WarnTTL "
)

func (c *Client) ANY(op model.Op) (any, error) {
	switch {
	case op.Type == "Client" && sdk.Is(op.Name, endpoints):
		return c, nil
	case !op.Fails || !sdk.Is(op.Type, endpoints) || op.Name == "RenewPeriodic":
		return ANY(op)
	}
	ctx, waits := model.Unknown[context.Context](), op.Name == "Monitor"
	if sdk.Is(op.Type, withOptions) && op.Name != "Datacenters" {
		ctx, waits = read(model.As[*QueryOptions](op.Last))
	} else if sdk.Is(op.Name, plain) {
		ctx = context.Background()
	}
	if op.Name == "CAS" { // which would pass for an HTTP method
		op.Name = "CheckAndSet"
	}
	r := sdk.Request(ctx, "http://consul", op)
	if waits {
		sdk.StayOpen(r)
	}
	resp, err := c.client.Do(r)
	if model.Replaying() && err == nil && resp.StatusCode == 404 && op.Type == "KV" && sdk.Is(op.Name, " Get List Keys ") {
		return nil, nil // there is no such key
	}
	return nil, sdk.Failure(resp, err, func(resp *http.Response) error { return StatusError{resp.StatusCode} })
}

// read returns the context of a call, and whether it may be a long poll.
func read(o *QueryOptions) (context.Context, bool) {
	if model.Known(o) && o == nil {
		return context.Background(), false
	}
	ctx := o.ctx
	if model.Known(ctx) && ctx == nil {
		ctx = context.Background()
	}
	fixed := model.Sure(o.WaitIndex) && model.Sure(o.WaitHash) && model.Sure(o.WaitTime)
	return ctx, !fixed || o.WaitIndex != 0 || o.WaitHash != "" || o.WaitTime != 0
}

// ANY covers locks, and endpoints that came from out of sight.
func ANY(op model.Op) (any, error) {
	switch {
	case sdk.Is(op.Type+"."+op.Name, " Lock.Lock Semaphore.Acquire Session.RenewPeriodic "):
		return nil, sdk.Hide(model.Do(model.Call{Ctx: model.Unknown[context.Context](), Protocol: "http", Method: op.Name, Target: "http://consul", Stream: true, Unsure: true}))
	case op.Fails && sdk.Is(op.Type, endpoints):
		return model.Unknown[*Client]().ANY(op)
	}
	return sdk.Other(op)
}
