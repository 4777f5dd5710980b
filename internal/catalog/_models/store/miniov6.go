//reslint:package github.com/minio/minio-go/v6

// Package minio makes 10 attempts, with jitter, after a network error, 429 or 5xx.
// It awaits response headers for 1 minute. The attempts of versions before 6.0.57, and
// those at a body that may not seek, are not counted.
package minio

import (
	"net/http"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

var MaxRetry = 10

type Client struct {
	self      *Client // most methods are called on a copy
	endpoint  string
	transport http.RoundTripper
}

func New(endpoint string) (*Client, error) {
	c := &Client{endpoint: endpoint, transport: &http.Transport{ResponseHeaderTimeout: time.Minute}}
	c.self = c
	return c, model.Local()
}

func NewV2(endpoint string) (*Client, error)              { return New(endpoint) }
func NewV4(endpoint string) (*Client, error)              { return New(endpoint) }
func NewWithCredentials(endpoint string) (*Client, error) { return New(endpoint) }
func NewWithOptions(endpoint string) (*Client, error)     { return New(endpoint) }
func NewWithRegion(endpoint string) (*Client, error)      { return New(endpoint) }

func (c *Client) SetCustomTransport(t http.RoundTripper) { c.transport = t }

type ErrorResponse struct{ StatusCode int }

func (ErrorResponse) Error() string { return model.Reply[string]() }

func ToErrorResponse(err error) ErrorResponse {
	e, _ := err.(ErrorResponse)
	return e
}

func (c *Client) ANY(op model.Op) (any, error) {
	switch {
	case !op.Fails || sdk.Is(op.Name, " GetObject GetObjectWithContext ") || strings.HasPrefix(op.Name, "Presign"): // an object is fetched when it is read
		return sdk.Other(op)
	case !model.Known(c.transport) || model.Before("v6.0.57"):
		return nil, sdk.Unseen("http", op)
	}
	attempts := MaxRetry
	if op.Name == "PutObject" && !seeks(op.Args[2]) || op.Name == "PutObjectWithContext" && !seeks(op.Args[3]) {
		attempts = 1
	}
	ctx := sdk.Context(op)
	for n := 1; ; n++ {
		resp, err := (&http.Client{Transport: c.transport}).Do(sdk.Request(model.Limit(ctx, 0, c.self), "https://"+c.endpoint, op))
		if n >= attempts || sdk.Over(ctx, err) || !sdk.Transient(resp, err) {
			return nil, sdk.Failure(resp, err, func(resp *http.Response) error { return ErrorResponse{resp.StatusCode} })
		}
		if err := model.Sleep(ctx, sdk.Spread(sdk.Doubling(time.Second, 30*time.Second, n-1), 1), true); err != nil {
			return nil, err
		}
	}
}

func seeks(body any) bool {
	_, ok := body.(interface{ Seek() })
	return model.Sure(ok) && ok
}
