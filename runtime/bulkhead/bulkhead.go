// Package bulkhead bounds work in progress, so that overload is pushed back or
// shed instead of piling up.
//
//	var db = bulkhead.New(32)
//
//	err := db.Do(ctx, query)
//
// A [Bulkhead] limits concurrent calls. A [Queue] limits items waiting for a
// worker. Put a bulkhead inside a retry loop, so that no slot is held during a wait.
package bulkhead

import (
	"container/list"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/fault"
)

// ErrFull is returned in place of work for which there was no room.
var ErrFull error = fault.Refusal("bulkhead: full")

// queued is set in Bulkhead.state while anyone waits. It fails both lock-free
// paths, so a freed slot goes to the first waiter and never to a newcomer.
const queued = 1 << 62

// A Bulkhead limits concurrent calls. Make it with [New]. It is safe for
// concurrent use.
type Bulkhead struct {
	limit      int64
	maxWaiters int
	maxWait    time.Duration
	state      atomic.Int64 // slots taken, plus queued

	mu      sync.Mutex
	waiters list.List // of chan struct{}, closed to hand over a slot
}

// An Option changes a default.
type Option func(*Bulkhead)

// MaxWaiters sets how many callers may wait for a slot. With 0, none does.
func MaxWaiters(n int) Option {
	return func(b *Bulkhead) { b.maxWaiters = n }
}

// MaxWait sets how long a caller may wait for a slot. With 0, none does.
func MaxWait(d time.Duration) Option {
	return func(b *Bulkhead) { b.maxWait = d }
}

// New returns a bulkhead with limit slots, and at least one. By default as many
// callers again may wait, in order of arrival, for up to a second each.
func New(limit int, opts ...Option) *Bulkhead {
	limit = max(limit, 1)
	b := &Bulkhead{limit: min(int64(limit), queued-1), maxWaiters: limit, maxWait: time.Second}
	for _, opt := range opts {
		opt(b)
	}
	return b
}

// Do calls fn in a slot. It returns [ErrFull] if it gets none, or the context's
// error if that ends first.
func (b *Bulkhead) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := b.take(ctx); err != nil {
		return err
	}
	defer b.give()
	return fn(ctx)
}

// A Permit is a slot taken by [Bulkhead.Acquire]. It must not be copied.
type Permit struct {
	from     *Bulkhead
	released atomic.Bool
}

// Acquire takes a slot for work that outlives a function call. It fails as
// [Bulkhead.Do] does.
func (b *Bulkhead) Acquire(ctx context.Context) (Permit, error) {
	if err := b.take(ctx); err != nil {
		return Permit{}, err
	}
	return Permit{from: b}, nil
}

// Release gives the slot back. It does nothing a second time, or on a zero Permit.
func (p *Permit) Release() {
	if p.from != nil && !p.released.Swap(true) {
		p.from.give()
	}
}

// Load returns how many slots are taken and how many callers wait.
func (b *Bulkhead) Load() (running, waiting int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return int(b.state.Load() &^ queued), b.waiters.Len()
}

func (b *Bulkhead) take(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for n := b.state.Load(); n < b.limit; n = b.state.Load() {
		if b.state.CompareAndSwap(n, n+1) {
			return nil
		}
	}
	return b.wait(ctx)
}

func (b *Bulkhead) wait(ctx context.Context) error {
	place, err := b.join()
	if place == nil {
		return err
	}
	granted := place.Value.(chan struct{})
	timer := time.NewTimer(b.maxWait)
	defer timer.Stop()
	select {
	case <-granted:
	case <-timer.C:
	case <-ctx.Done():
	}
	// A slot may have come since, so only the lock can tell.
	b.mu.Lock()
	defer b.mu.Unlock()
	err = ctx.Err()
	select {
	case <-granted:
		if err != nil {
			b.pass()
		}
	default:
		b.leave(place)
		if err == nil {
			err = ErrFull
		}
	}
	return err
}

// join returns a place in the line. It returns none if it took a slot after all,
// or with ErrFull if the line is full.
func (b *Bulkhead) join() (*list.Element, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for {
		switch n := b.state.Load(); {
		case n < b.limit:
			if b.state.CompareAndSwap(n, n+1) {
				return nil, nil
			}
		case b.waiters.Len() >= b.maxWaiters || b.maxWait <= 0:
			return nil, ErrFull
		case b.state.CompareAndSwap(n, n|queued):
			return b.waiters.PushBack(make(chan struct{})), nil
		}
	}
}

func (b *Bulkhead) give() {
	for n := b.state.Load(); n < queued; n = b.state.Load() {
		if b.state.CompareAndSwap(n, n-1) {
			return
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.pass()
}

// pass hands a slot to the first waiter, or frees it. It needs b.mu.
func (b *Bulkhead) pass() {
	first := b.waiters.Front()
	if first == nil {
		b.state.Add(-1)
		return
	}
	b.leave(first)
	close(first.Value.(chan struct{}))
}

// leave needs b.mu.
func (b *Bulkhead) leave(place *list.Element) {
	b.waiters.Remove(place)
	if b.waiters.Len() == 0 {
		b.state.Add(-queued)
	}
}
