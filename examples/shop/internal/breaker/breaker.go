// Package breaker stops calls to a dependency that keeps failing.
package breaker

import (
	"context"
	"errors"
	"sync"
	"time"
)

// ErrOpen is the error of a call that was not made.
var ErrOpen = errors.New("circuit open")

// Breaker opens after a run of failures, and closes after a pause.
type Breaker struct {
	threshold int
	pause     time.Duration

	mu       sync.Mutex
	failures int
	failedAt time.Time
}

// New returns a closed breaker.
func New(threshold int, pause time.Duration) *Breaker {
	return &Breaker{threshold: threshold, pause: pause}
}

// Do runs op, unless the breaker is open.
func (b *Breaker) Do(op func() error) error {
	b.mu.Lock()
	open := b.failures >= b.threshold && time.Since(b.failedAt) < b.pause
	b.mu.Unlock()
	if open {
		return ErrOpen
	}
	err := op()
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case err == nil:
		b.failures = 0
	case !errors.Is(err, context.Canceled):
		b.failures++
		b.failedAt = time.Now()
	}
	return err
}
