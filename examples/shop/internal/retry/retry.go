// Package retry repeats work that fails for a moment.
package retry

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/shop/internal/api"
)

// Do runs op until it works, fails for good, or has had its attempts.
func Do(ctx context.Context, attempts int, op func() error) error {
	for n := 1; ; n++ {
		err := op()
		if err == nil || !api.Transient(err) || n == attempts {
			return err
		}
		select {
		case <-time.After(rand.N(200 * time.Millisecond << n)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
