// Package sleepingaside makes a sleep interruptible by leaving it to a goroutine.
package sleepingaside

import (
	"context"
	"time"

	"example.com/engine/remote"
)

func sleep(ctx context.Context, d time.Duration) error {
	done := make(chan struct{})
	go func() {
		time.Sleep(d) // want nojitter
		close(done)
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func Fetch(ctx context.Context, url string) (err error) {
	for range 4 {
		if err = remote.GetContext(ctx, url); err == nil || sleep(ctx, 2*time.Second) != nil {
			break
		}
	}
	return err
}
