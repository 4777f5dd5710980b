package cappedrange

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/engine/remote"
)

type backoff struct {
	current time.Duration
}

func (b *backoff) next() time.Duration {
	if b.current >= 40*time.Second {
		b.current = time.Minute
	} else if rand.N(2) == 0 {
		b.current *= 2
	}
	return rand.N(b.current)
}

func Send(ctx context.Context) error {
	b := &backoff{current: time.Second}
	for remote.GetContext(ctx, "http://stock.internal") != nil {
		if err := remote.Sleep(ctx, b.next()); err != nil {
			return err
		}
	}
	return nil
}

// The deadline comes long before the wait could overflow.
func Within(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for n := 0; remote.GetContext(ctx, "http://stock.internal") != nil; n++ {
		if err := remote.Sleep(ctx, rand.N(time.Millisecond<<n)); err != nil {
			return err
		}
	}
	return nil
}
