//reslint:package golang.org/x/oauth2

// Package oauth2 sends with the client in its context, or else with
// http.DefaultClient, which has no timeout.
package oauth2

import (
	"context"
	"net/http"

	"./internal"
	"reslint/model"
	"reslint/model/sdk"
)

var (
	HTTPClient = internal.ContextKey{}
	NoContext  = context.Background()
)

func contextClient(ctx context.Context) *http.Client {
	v := ctx.Value(HTTPClient)
	if !model.Known(v) {
		return model.Unknown[*http.Client]()
	}
	if c, ok := v.(*http.Client); ok {
		return c
	}
	return http.DefaultClient
}

func NewClient(ctx context.Context, _ any) *http.Client {
	inner := contextClient(ctx)
	c := &http.Client{Transport: &Transport{Base: inner.Transport}}
	if !model.Before("v0.25.0") {
		c.Timeout = inner.Timeout
	}
	return c
}

// Transport has a token at hand for nearly all requests.
type Transport struct{ Base http.RoundTripper }

func (t *Transport) RoundTrip(r *http.Request) (*http.Response, error) {
	return sdk.RoundTrip(t.Base, r)
}

type Endpoint struct{ TokenURL string }

type Config struct{ Endpoint Endpoint }

func (c *Config) Client(ctx context.Context, _ any) *http.Client { return NewClient(ctx, nil) }
func (c *Config) TokenSource(ctx context.Context, _ any) *Source {
	return NewSource(ctx, c.Endpoint.TokenURL)
}

func (c *Config) Exchange(ctx context.Context) (any, error) { return c.TokenSource(ctx, nil).Token() }

func (c *Config) PasswordCredentialsToken(ctx context.Context) (any, error) { return c.Exchange(ctx) }

func ReuseTokenSource(_, source any) any           { return source }
func ReuseTokenSourceWithExpiry(_, source any) any { return source }

// Source is for models: a token source that asks a server.
type Source struct {
	ctx    context.Context
	client *http.Client
	url    string
}

func NewSource(ctx context.Context, url string) *Source { return &Source{ctx, contextClient(ctx), url} }

func (s *Source) Token() (any, error) {
	r, _ := http.NewRequestWithContext(s.ctx, "token request", s.url, nil)
	resp, err := s.client.Do(r)
	return model.Reply[any](), sdk.Failure(resp, err, func(resp *http.Response) error { return &RetrieveError{resp} })
}

type RetrieveError struct{ Response *http.Response }

func (e *RetrieveError) Error() string { return model.Reply[string]() }
