// Package circuit is a hand-written breaker.
package circuit

import (
	"context"
	"errors"
	"sync"
	"time"
)

var ErrOpen = errors.New("circuit open")

type Breaker struct {
	limit int

	mu       sync.Mutex
	failures int
	until    time.Time
}

func New(limit int) *Breaker { return &Breaker{limit: limit} }

func (b *Breaker) Allow() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Now().After(b.until)
}

func (b *Breaker) Record(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil {
		b.failures = 0
	} else if !errors.Is(err, context.Canceled) {
		if b.failures++; b.failures >= b.limit {
			b.until = time.Now().Add(time.Minute)
		}
	}
}

func (b *Breaker) Do(op func() error) error {
	if !b.Allow() {
		return ErrOpen
	}
	err := op()
	b.Record(err)
	return err
}
