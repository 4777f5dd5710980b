//reslint:package cloud.google.com/go/storage

// Package storage retries reads, and writes that have a precondition, with jitter
// until the context ends: it has no limit on attempts, and no timeout.
package storage

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"google.golang.org/api/googleapi"
	"google.golang.org/api/option"
	"reslint/model"
	"reslint/model/sdk"
)

var (
	ErrObjectNotExist = errors.New("storage: object doesn't exist")
	ErrBucketNotExist = errors.New("storage: bucket doesn't exist")
)

// The values of RetryPolicy.
const (
	idempotent = iota
	always
	never
)

// Client stands for the handles of buckets and objects, and for writers and iterators.
type Client struct {
	client           sdk.Doer
	root             *Client
	name             string
	policy, attempts int
	total            time.Duration
	conditional      bool
	unsure           bool
	pending          model.Op // of a writer or iterator
}

func NewClient(_ context.Context, opts ...any) (*Client, error) {
	c := &Client{client: option.Client(opts)}
	c.root = c
	return c, model.Local()
}

type retryOption func(*Client)

func WithPolicy(policy int) retryOption                { return func(c *Client) { c.policy = policy } }
func WithMaxAttempts(n int) retryOption                { return func(c *Client) { c.attempts = n } }
func WithMaxRetryDuration(d time.Duration) retryOption { return func(c *Client) { c.total = d } }
func WithBackoff() retryOption                         { return func(*Client) {} }

func (c *Client) SetRetry(opts ...retryOption) {
	for _, set := range opts {
		if model.Known(set) {
			set(c)
		} else {
			c.unsure = true
		}
	}
}

func ANY(op model.Op) (any, error) {
	if op.HasContext && op.Fails && op.Type != "" {
		return nil, sdk.Unseen("http", op)
	}
	return sdk.Other(op)
}

func (c *Client) ANY(op model.Op) (any, error) {
	switch {
	case op.HasContext && op.Fails:
		return nil, c.send(op)
	case op.Type == "Writer" && op.Name == "Close" || op.Name == "Next":
		return nil, c.send(c.pending)
	case op.Fails:
		return sdk.Other(op)
	}
	handle := *c
	switch {
	case op.HasContext:
		handle.pending = op
	case op.Name == "Retryer":
		handle.SetRetry(model.As[[]retryOption](op.Last)...)
	case op.Name == "If":
		handle.conditional = true
	default:
		handle.name += model.Mix("", op.Args)
	}
	return &handle, nil
}

func (c *Client) send(op model.Op) error {
	if c.unsure {
		return sdk.Unseen("http", op)
	}
	writes := sdk.Is(op.Name, " NewWriter Update Run Set ") || op.Name == "Delete" && op.Type != "BucketHandle"
	once := c.policy == never || c.policy == idempotent && writes && !c.conditional
	ctx := model.Limit(op.Ctx, c.total, c.root)
	op.Args = model.Mix(op.Args, c.name)
	start := time.Now()
	for n := 1; ; n++ {
		resp, err := sdk.Send(c.client, sdk.Request(ctx, "https://storage.googleapis.com", op))
		if once || c.attempts != 0 && n >= c.attempts || c.total != 0 && time.Since(start) > c.total || sdk.Over(ctx, err) || !retried(resp, err) {
			if model.Replaying() && err == nil && resp.StatusCode == 404 {
				return model.Told(errors.Join(ErrObjectNotExist, ErrBucketNotExist))
			}
			return sdk.Failure(resp, err, googleapi.Of)
		}
		if err := model.Sleep(ctx, sdk.Spread(sdk.Doubling(time.Second, 30*time.Second, n-1), 1), false); err != nil {
			return err
		}
	}
}

// retried leaves out the errors that a transport makes itself, such as a breaker's.
func retried(resp *http.Response, err error) bool {
	var broken *net.OpError
	return errors.As(err, &broken) || err == nil && sdk.Transient(resp, nil)
}
