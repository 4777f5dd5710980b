//reslint:package github.com/minio/minio-go/v7

// Package minio makes 10 attempts, with jitter, after a network error, 429 or 5xx,
// but only one at a body that cannot seek. It awaits response headers for 1 minute.
package minio

import (
	"net/http"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

var MaxRetry = 10

type Options struct {
	Transport  http.RoundTripper
	MaxRetries int
}

type Client struct {
	endpoint string
	options  Options
}

func New(endpoint string, o *Options) (*Client, error) { return &Client{endpoint, *o}, model.Local() }

func DefaultTransport() (*http.Transport, error) {
	return &http.Transport{ResponseHeaderTimeout: time.Minute}, nil
}

type ErrorResponse struct{ StatusCode int }

func (ErrorResponse) Error() string { return model.Reply[string]() }

func ToErrorResponse(err error) ErrorResponse {
	e, _ := err.(ErrorResponse)
	return e
}

func (c *Client) ANY(op model.Op) (any, error) {
	switch {
	case !op.HasContext || !op.Fails || op.Name == "GetObject" || strings.HasPrefix(op.Name, "Presign"): // an object is fetched when it is read
		return sdk.Other(op)
	case !model.Known(c.options.Transport):
		return nil, sdk.Unseen("http", op)
	}
	attempts := sdk.Or(c.options.MaxRetries, MaxRetry)
	if op.Name == "PutObject" {
		if _, seeks := op.Args[3].(interface{ Seek() }); !model.Sure(seeks) {
			attempts = 1
		}
	}
	plain, _ := DefaultTransport()
	for n := 1; ; n++ {
		resp, err := sdk.Through(c.options.Transport, plain).Do(sdk.Request(model.Limit(op.Ctx, 0, c), "https://"+c.endpoint, op))
		if n >= attempts || sdk.Over(op.Ctx, err) || !sdk.Transient(resp, err) {
			return nil, sdk.Failure(resp, err, func(resp *http.Response) error { return ErrorResponse{resp.StatusCode} })
		}
		if err := model.Sleep(op.Ctx, sdk.Spread(sdk.Doubling(200*time.Millisecond, time.Second, n-1), 1), false); err != nil {
			return nil, err
		}
	}
}
