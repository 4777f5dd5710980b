// Package stock is the client of the warehouse.
package stock

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"example.com/shop/internal/api"
)

// Item is a product on the shelf.
type Item struct{ Cents, Left int }

// Client looks up items.
type Client struct {
	base string
	http *http.Client
}

// New returns a client that rides out the warehouse's restarts.
func New(base string) *Client {
	return &Client{base, &http.Client{Timeout: 5 * time.Second, Transport: patient{http.DefaultTransport}}}
}

// Item returns the price and the count of a product.
func (c *Client) Item(ctx context.Context, sku string) (Item, error) {
	var item Item
	err := api.Get(ctx, c.http, c.base+"/items/"+url.PathEscape(sku), &item)
	return item, err
}

// patient sends a request again if the connection fails.
type patient struct{ next http.RoundTripper }

func (p patient) RoundTrip(req *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := p.next.RoundTrip(req)
		if err == nil || attempt == 4 {
			return resp, err
		}
		select {
		case <-time.After(100 * time.Millisecond << attempt):
		case <-req.Context().Done():
			return nil, req.Context().Err()
		}
	}
}
