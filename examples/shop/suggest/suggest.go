// Package suggest is the client of the recommendation service.
package suggest

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"example.com/shop/internal/api"
	"example.com/shop/internal/breaker"
)

// Client asks for recommendations.
type Client struct {
	base    string
	http    *http.Client
	breaker *breaker.Breaker
}

// New returns a client whose calls b guards.
func New(base string, b *breaker.Breaker) *Client {
	return &Client{base: base, http: &http.Client{Timeout: time.Second}, breaker: b}
}

// For returns the products that go well with one.
func (c *Client) For(ctx context.Context, sku string) ([]string, error) {
	var skus []string
	err := c.breaker.Do(func() error {
		return api.Get(ctx, c.http, c.base+"/similar/"+url.PathEscape(sku), &skus)
	})
	return skus, err
}
