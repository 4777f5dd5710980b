//reslint:package golang.org/x/oauth2/clientcredentials golang.org/x/oauth2/jwt golang.org/x/oauth2/google

// Package flows gets tokens as package oauth2 does. Google's default credentials
// may come from a source that has limits of its own.
package flows

import (
	"context"
	"net/http"

	oauth2 ".."
	"reslint/model"
)

type Config struct{ TokenURL string }

func (c *Config) Client(ctx context.Context) *http.Client { return oauth2.NewClient(ctx, nil) }
func (c *Config) TokenSource(ctx context.Context) *oauth2.Source {
	return oauth2.NewSource(ctx, c.TokenURL)
}
func (c *Config) Token(ctx context.Context) (any, error) { return c.TokenSource(ctx).Token() }

func DefaultClient(ctx context.Context) (*http.Client, error) {
	return oauth2.NewClient(ctx, nil), model.Local()
}
