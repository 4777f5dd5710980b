package circuit

import (
	"errors"
	"sync"
	"time"
)

var ErrOpen = errors.New("the circuit is open")

type Breaker struct {
	mu       sync.Mutex
	failures int
	openedAt time.Time
}

func (b *Breaker) Do(op func() error) error {
	b.mu.Lock()
	open := b.failures >= 5 && time.Since(b.openedAt) < time.Minute
	b.mu.Unlock()
	if open {
		return ErrOpen
	}
	err := op()
	b.mu.Lock()
	defer b.mu.Unlock()
	if err != nil {
		b.failures++
		b.openedAt = time.Now()
		return err
	}
	b.failures = 0
	return nil
}
