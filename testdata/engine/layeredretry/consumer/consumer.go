package consumer

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"example.com/engine/remote"
)

func receive(ctx context.Context) (err error) {
	for range 3 {
		if err = remote.GetContext(ctx, "http://queue.internal/next"); err == nil || remote.Sleep(ctx, rand.N(time.Second)) != nil {
			break
		}
	}
	return err
}

// It counts failures in a row, and otherwise runs for good.
func Monitor(ctx context.Context) error {
	failures := 0
	for ctx.Err() == nil { // want layeredretry?
		if receive(ctx) == nil {
			failures = 0
			continue
		}
		if failures++; failures >= 5 {
			return errors.New("gave up")
		}
		_ = remote.Sleep(ctx, rand.N(time.Second<<failures))
	}
	return nil
}
