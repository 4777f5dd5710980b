//reslint:package github.com/elastic/go-elasticsearch/v[0-9]

// Package elasticsearch makes 4 attempts at any request after a network error or
// 502 to 504, with no wait until RetryBackoff is set. It has no timeout.
// Before v8, an attempt that times out is the last.
package elasticsearch

import (
	"context"
	"net/http"
	"time"

	"./esapi"
	"reslint/model"
	"reslint/model/sdk"
)

type Config struct {
	Transport     http.RoundTripper
	MaxRetries    int
	DisableRetry  bool
	RetryOnStatus []int
	RetryOnError  func(*http.Request, error) bool
	RetryBackoff  func(attempt int) time.Duration

	EnableRetryOnTimeout bool // before v8
}

type Client struct {
	Search, Index, Get, Delete, Update, Bulk, Count, Info, Ping func() (*esapi.Response, error)

	config Config
}

func NewDefaultClient() (*Client, error) { return NewClient(Config{}) }

func NewClient(config Config) (*Client, error) {
	c := &Client{config: config}
	c.Search, c.Info, c.Ping, c.Count = c.api("Search", 0), c.api("Info", 0), c.api("Ping", 0), c.api("Count", 0)
	c.Bulk, c.Index, c.Get, c.Delete, c.Update = c.api("Bulk", 1), c.api("Index", 2), c.api("Get", 2), c.api("Delete", 2), c.api("Update", 3)
	return c, model.Local()
}

// api returns an operation whose options come after so many arguments.
func (c *Client) api(name string, before int) func() (*esapi.Response, error) {
	return model.As[func() (*esapi.Response, error)](func(a, b, x, y any) (*esapi.Response, error) {
		op := model.Op{Name: name, Ctx: context.Background()}
		for _, set := range model.As[[]func(*model.Op)]([]any{a, b, x, y}[before]) {
			if model.Known(set) {
				set(&op)
			} else {
				op.Ctx = model.Unknown[context.Context]()
			}
		}
		if before > 0 {
			op.Args = []any{a}
		}
		return esapi.Reply(c.Perform(sdk.Request(op.Ctx, "https://elasticsearch", op)))
	})
}

// ANY makes the client stand for what it embeds.
func (c *Client) ANY(op model.Op) (any, error) { return sdk.Other(op) }

func (c *Client) Perform(r *http.Request) (*http.Response, error) {
	config, ctx := c.config, r.Context()
	if !model.Known(config.DisableRetry) || !model.Known(config.RetryOnStatus) {
		return sdk.Send(model.Unknown[sdk.Doer](), r)
	}
	for n := 0; ; n++ {
		resp, err := sdk.Through(config.Transport, &http.Transport{}).Do(sdk.Rewound(model.Limit(ctx, 0, c), r))
		if config.DisableRetry || n >= sdk.Or(config.MaxRetries, 3) || sdk.Over(ctx, err) || !config.retries(r, resp, err) {
			return resp, err
		}
		if config.RetryBackoff != nil {
			if err := model.Sleep(ctx, config.RetryBackoff(n+1), false); err != nil {
				return nil, err
			}
		}
	}
}

func (c Config) retries(r *http.Request, resp *http.Response, err error) bool {
	if slow, ok := err.(interface{ Timeout() bool }); ok && model.Before("v8.0.0") && slow.Timeout() {
		return c.EnableRetryOnTimeout
	}
	if err != nil {
		return c.RetryOnError == nil || c.RetryOnError(r, err)
	}
	for _, status := range c.RetryOnStatus {
		if status == resp.StatusCode {
			return true
		}
	}
	return len(c.RetryOnStatus) == 0 && resp.StatusCode == 503
}
