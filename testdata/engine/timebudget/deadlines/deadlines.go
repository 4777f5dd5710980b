// Package deadlines puts retries inside deadlines.
package deadlines

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/engine/remote"
)

func suggest(ctx context.Context, perAttempt, wait time.Duration) (err error) {
	for range 3 {
		attempt, cancel := context.WithTimeout(ctx, perAttempt)
		err = remote.GetContext(attempt, "https://suggest.example/top")
		if cancel(); err == nil || remote.Sleep(ctx, wait+rand.N(wait)) != nil {
			break
		}
	}
	return err
}

func WaitTooLong(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 800*time.Millisecond) // want timebudget
	defer cancel()
	return suggest(ctx, 100*time.Millisecond, time.Second)
}

func AttemptTooLong(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second) // want timebudget
	defer cancel()
	return suggest(ctx, 2*time.Second, 10*time.Millisecond)
}

func Fits(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	return suggest(ctx, 500*time.Millisecond, 10*time.Millisecond)
}

func NotConstant(ctx context.Context, budget time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	return suggest(ctx, time.Second, time.Second)
}
