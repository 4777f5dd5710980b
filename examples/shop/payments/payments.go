// Package payments is the client of the payment provider.
package payments

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"example.com/shop/internal/api"
	"example.com/shop/internal/breaker"
	"example.com/shop/internal/retry"
)

// Receipt is the proof of a charge.
type Receipt struct{ ID string }

// Client makes charges.
type Client struct {
	base    string
	http    *http.Client
	breaker *breaker.Breaker
}

// New returns a client whose calls b guards.
func New(base string, b *breaker.Breaker) *Client {
	return &Client{base: base, http: &http.Client{Timeout: 10 * time.Second}, breaker: b}
}

// Charge takes an amount from the customer.
func (c *Client) Charge(ctx context.Context, cents int, currency string) (Receipt, error) {
	var receipt Receipt
	body := fmt.Sprintf(`{"cents": %d, "currency": %q}`, cents, currency)
	err := c.breaker.Do(func() error {
		return retry.Do(ctx, 3, func() error {
			req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base+"/charges", strings.NewReader(body))
			if err != nil {
				return err
			}
			return api.Send(c.http, req, &receipt)
		})
	})
	return receipt, err
}
