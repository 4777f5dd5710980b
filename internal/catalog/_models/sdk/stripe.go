//reslint:package github.com/stripe/stripe-go/v[0-9]*

// Package stripe makes 3 attempts of 80s each after a network error, with jitter.
// A write has one idempotency key for those attempts, but a new one on each call
// unless its params give one. Versions before 82 are not judged.
package stripe

import (
	"context"
	"math/rand"
	"net/http"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type BackendConfig struct {
	HTTPClient        *http.Client
	MaxNetworkRetries *int64
}

func NewIdempotencyKey() string { return model.As[string](rand.Float64()) }

func Int64(n int64) *int64    { return &n }
func String(s string) *string { return &s }

// Client stands for its services, and for a backend.
type Client struct{ config BackendConfig }

type Backends struct{ API *Client }

// Default is for models: the backend of the package-level functions.
var Default = &Client{}

func GetBackend() *Client                                  { return Default }
func GetBackendWithConfig(_ any, c *BackendConfig) *Client { return &Client{*c} }
func NewBackendsWithConfig(c *BackendConfig) *Backends     { return &Backends{&Client{*c}} }
func NewBackends(client *http.Client) *Backends {
	return NewBackendsWithConfig(&BackendConfig{HTTPClient: client})
}
func SetHTTPClient(client *http.Client)  { Default = NewBackends(client).API }
func WithBackends(b *Backends) *Backends { return b }

func SetBackend(kind string, backend *Client) {
	if kind == "api" {
		Default = backend
	}
}

func NewClient(_ string, opts ...*Backends) *Client {
	c := Default
	for _, o := range opts {
		c = o.API
	}
	return c
}

type Params struct {
	Context        context.Context
	IdempotencyKey *string
}

func (p *Params) SetIdempotencyKey(key string) { p.IdempotencyKey = &key }

type Error struct{ HTTPStatusCode int }

func (e *Error) Error() string { return model.Reply[string]() }

func ANY(op model.Op) (any, error) {
	if op.HasContext && op.Fails {
		return nil, sdk.Unseen("http", op)
	}
	return nil, model.Local()
}

func (c *Client) ANY(op model.Op) (any, error) {
	if !op.Fails {
		return nil, nil
	}
	if !model.Known(c.config.MaxNetworkRetries) || model.Before("v82.0.0") {
		op.Ctx, op.HasContext = model.Unknown[context.Context](), true
		return nil, sdk.Unseen("http", op)
	}
	client, retries := c.config.HTTPClient, int64(2)
	if client == nil {
		client = &http.Client{Timeout: 80 * time.Second}
	}
	if c.config.MaxNetworkRetries != nil {
		retries = *c.config.MaxNetworkRetries
	}
	params := model.As[*struct{ Params Params }](op.Last)
	ctx := op.Ctx
	if !op.HasContext {
		ctx = params.Params.Context
	}
	r := sdk.Request(ctx, "https://api.stripe.com", op)
	if sdk.Is(op.Name, " New Create Capture Confirm Pay ") && model.Known(params) {
		key := model.As[string](rand.Float64())
		if given := params.Params.IdempotencyKey; model.Known(given) && given != nil {
			key = *given
		}
		r.Method = "POST"
		r.Header.Set("Idempotency-Key", key)
	}
	for n := int64(0); ; n++ {
		resp, err := client.Do(r)
		if err == nil || n >= retries || sdk.Over(ctx, err) {
			return nil, sdk.Failure(resp, err, func(resp *http.Response) error { return &Error{resp.StatusCode} })
		}
		model.Sleep(context.Background(), sdk.Spread(sdk.Doubling(time.Second/2, 5*time.Second, int(n)), 0.25), true)
	}
}
