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
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/fault"
)

// ErrFull is returned in place of work for which there was no room.
var ErrFull error = fault.Refusal("bulkhead: full")

// A Bulkhead limits concurrent calls. Make it with [New]. It is safe for
// concurrent use.
type Bulkhead struct {
	limit      int64
	maxWaiters int
	maxWait    time.Duration

	_ [64]byte // keeps the contended counter off the cache line of limit

	// callers counts holders and waiters. While it is above limit, a freed slot
	// goes through grants, which serves blocked receivers in order of arrival.
	callers atomic.Int64
	grants  chan struct{}
}

// An Option changes a default.
type Option func(*Bulkhead)

// MaxWaiters sets how many callers may wait for a slot. With 0, none does.
func MaxWaiters(n int) Option { return func(b *Bulkhead) { b.maxWaiters = n } }

// MaxWait sets how long a caller may wait for a slot. With 0, none does.
func MaxWait(d time.Duration) Option { return func(b *Bulkhead) { b.maxWait = d } }

// New returns a bulkhead with limit slots, and at least one. By default as many
// callers again may wait, in order of arrival, for up to a second each.
func New(limit int, opts ...Option) *Bulkhead {
	limit = max(limit, 1)
	b := &Bulkhead{limit: int64(limit), maxWaiters: limit, maxWait: time.Second, grants: make(chan struct{}, limit)}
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
	n := b.callers.Load()
	return int(min(n, b.limit)), int(max(n-b.limit, 0))
}

func (b *Bulkhead) take(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	place := b.callers.Add(1) - b.limit
	if place <= 0 {
		return nil
	}
	granted := place <= int64(b.maxWaiters) && b.maxWait > 0 && b.wait(ctx) || !b.withdraw()
	err := ctx.Err()
	if granted && err != nil {
		b.give()
	} else if !granted && err == nil {
		return ErrFull
	}
	return err
}

func (b *Bulkhead) wait(ctx context.Context) (granted bool) {
	timer := time.NewTimer(b.maxWait)
	defer timer.Stop()
	select {
	case <-b.grants:
		return true
	case <-timer.C:
	case <-ctx.Done():
	}
	return false
}

// withdraw takes a waiter off the count. If every waiter already has a slot on
// its way, it is too late for that: withdraw takes the slot and returns false.
func (b *Bulkhead) withdraw() bool {
	for {
		if n := b.callers.Load(); n > b.limit && b.callers.CompareAndSwap(n, n-1) {
			return true
		}
		select {
		case <-b.grants:
			return false
		default:
			runtime.Gosched() // blocking is unsafe: a newcomer may take that slot
		}
	}
}

func (b *Bulkhead) give() {
	if b.callers.Add(-1) >= b.limit {
		b.grants <- struct{}{}
	}
}
