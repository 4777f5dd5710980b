//reslint:package github.com/olivere/elastic/v7

// Package olivere makes one attempt until SetMaxRetries, and has no timeout but that of its
// HTTP client. No call counts as a POST. A client with a Retrier is not judged, nor are
// health checks and sniffing.
package olivere

import (
	"context"
	"net/http"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type Client struct {
	client   sdk.Doer
	url      string
	attempts int
	statuses []int
	unsure   bool
}

type option func(*Client)

func SetHttpClient(client sdk.Doer) option { return func(c *Client) { c.client = client } }
func SetMaxRetries(n int) option           { return func(c *Client) { c.attempts = n } }
func SetRetryStatusCodes(s ...int) option  { return func(c *Client) { c.statuses = s } }
func SetRetrier() option                   { return func(c *Client) { c.unsure = true } }

func SetURL(urls ...string) option {
	return func(c *Client) {
		if len(urls) > 0 {
			c.url = urls[0]
		}
	}
}

func NewClient(opts ...option) (*Client, error) {
	c := &Client{client: http.DefaultClient, url: "http://127.0.0.1:9200"}
	for _, set := range opts {
		if model.Known(set) {
			set(c)
		} else {
			c.unsure = true
		}
	}
	return c, model.Local()
}

func NewSimpleClient(opts ...option) (*Client, error)                { return NewClient(opts...) }
func Dial(opts ...option) (*Client, error)                           { return NewClient(opts...) }
func DialContext(_ context.Context, opts ...option) (*Client, error) { return NewClient(opts...) }

// ANY makes the client stand for the services that it builds.
func (c *Client) ANY(op model.Op) (any, error) {
	switch {
	case strings.HasPrefix(op.Type, "BulkProcessor") || op.Name == "BulkProcessor":
		return sdk.Other(op)
	case op.Name == "Retrier" || op.Name == "RetryStatusCodes":
		return &Client{unsure: true}, nil
	case !op.HasContext:
		return c, model.Local()
	}
	if op.Type != "Client" {
		op.Name = strings.TrimSuffix(op.Type, "Service")
	}
	if !model.Sure(c.unsure) || c.unsure || op.Name == "PerformRequest" { // whose options may hold a Retrier
		return nil, sdk.Unseen("http", op)
	}
	for n := 1; ; n++ {
		resp, err := sdk.Send(c.client, sdk.Request(op.Ctx, c.url, op))
		if n >= c.attempts || sdk.Over(op.Ctx, err) || err == nil && !c.retries(resp.StatusCode) {
			return nil, sdk.Failure(resp, err, nil)
		}
		_ = model.Sleep(context.Background(), 100*time.Millisecond, false)
	}
}

func (c *Client) retries(status int) bool {
	for _, s := range c.statuses {
		if s == status {
			return true
		}
	}
	return false
}

// What a test of an error finds depends on the server.
func IsConflict() bool   { return model.Reply[bool]() }
func IsConnErr() bool    { return model.Reply[bool]() }
func IsContextErr() bool { return model.Reply[bool]() }
func IsNotFound() bool   { return model.Reply[bool]() }
func IsStatusCode() bool { return model.Reply[bool]() }
func IsTimeout() bool    { return model.Reply[bool]() }

// ANY covers the other options, the queries, and services that were built out of sight.
func ANY(op model.Op) (any, error) {
	switch {
	case op.Type == "" && strings.HasPrefix(op.Name, "Set"):
		return option(func(*Client) {}), nil
	case op.Type == "" && strings.HasPrefix(op.Name, "New") && strings.HasSuffix(op.Name, "Service"):
		return model.As[*Client](op.Last), nil
	case strings.HasSuffix(op.Type, "Service") && op.HasContext:
		return (&Client{unsure: true}).ANY(op)
	}
	return sdk.Other(op)
}
