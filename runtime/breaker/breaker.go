// Package breaker stops calls to a dependency that keeps failing.
//
//	var payments = breaker.New()
//
//	err := payments.Do(ctx, charge)
//
// By default a breaker opens when half of at least 10 calls in 10 seconds fail.
// It then returns [ErrOpen] for about 5 seconds, and closes once 3 probes
// succeed. It learns from earlier calls, so keep one per dependency for the life
// of the program, or use a [Group].
package breaker

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/fault"
)

// ErrOpen is returned in place of a call that the breaker did not let through.
var ErrOpen error = fault.Refusal("breaker: open")

// A Breaker guards one dependency. Make it with [New]. It is safe for concurrent
// use and needs no closing.
type Breaker struct {
	config
	born    time.Time
	phase   atomic.Pointer[phase] // stored under mu
	refused atomic.Int64

	mu         sync.Mutex
	window     window
	streak     int // failures since the last success
	successes  int64
	failures   int64
	changes    []Change // not yet given to the hooks
	delivering bool
}

// New returns a closed breaker.
func New(opts ...Option) *Breaker {
	b := &Breaker{config: defaults, born: time.Now()}
	for _, opt := range opts {
		opt(&b.config)
	}
	b.window.step = max(b.config.window/buckets, 1)
	b.phase.Store(&phase{state: Closed})
	return b
}

// now reads only the monotonic clock.
func (b *Breaker) now() time.Duration { return time.Since(b.born) }

type outcome int

const (
	ignored outcome = iota
	succeeded
	failed
)

// Do calls fn and returns its error, or returns [ErrOpen] without calling it.
// If ctx has already ended, Do returns its error.
//
// A timeout is a failure. Cancellation, another guard's refusal and a panic say
// nothing about the dependency, and are not counted.
func (b *Breaker) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p := b.phase.Load()
	if p.state != Closed {
		if p.state == Open && b.now() < p.until {
			b.refused.Add(1)
			return ErrOpen
		}
		return b.probe(ctx, fn)
	}
	result, err := b.run(ctx, fn)
	if result == failed {
		b.fail(p)
	} else if result == succeeded && p.unfiled.Add(1) == 1 {
		b.fileSoon(p)
	}
	return err
}

func (b *Breaker) run(ctx context.Context, fn func(context.Context) error) (outcome, error) {
	var start time.Duration
	if b.slow > 0 {
		start = b.now()
	}
	err := fn(ctx)
	result := succeeded
	if err != nil {
		result = b.judge(ctx, err)
	}
	if b.slow > 0 && result == succeeded && b.now()-start >= b.slow {
		result = failed
	}
	return result, err
}

func (b *Breaker) judge(ctx context.Context, err error) outcome {
	switch {
	// Ask the context too: not every client wraps its error.
	case errors.Is(ctx.Err(), context.Canceled), errors.Is(err, context.Canceled) && ctx.Err() == nil, fault.Has[fault.Refusal](err):
		return ignored
	case b.failureIf != nil && !b.failureIf(err), b.failureIf == nil && fault.Rejected(err):
		return succeeded
	}
	return failed
}

// fileSoon has a timer move p's successes into the window. This spares each
// success a clock read, which would be most of its cost.
func (b *Breaker) fileSoon(p *phase) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p.timer == nil {
		p.timer = time.AfterFunc(never, func() {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.file(p)
		})
	}
	p.timer.Reset(b.window.step / 2)
}

// file needs b.mu.
func (b *Breaker) file(p *phase) {
	n := p.unfiled.Swap(0)
	b.successes += n
	if n > 0 && p == b.phase.Load() {
		b.window.add(b.now(), n, 0)
		b.streak = 0
	}
}

// fail counts a failure of a call that began in the closed phase p.
func (b *Breaker) fail(p *phase) {
	b.mu.Lock()
	defer b.unlockAndNotify()
	b.failures++
	if p != b.phase.Load() {
		return
	}
	b.file(p)
	now := b.now()
	b.window.add(now, 1, 1)
	b.streak++
	calls, failures := b.window.sum(now)
	trip := b.streak >= b.minCalls // at low traffic the window never fills
	if calls >= int64(b.minCalls) {
		trip = float64(failures)/float64(calls) >= b.rate
	}
	if trip {
		b.open()
	}
}

// probe handles a call that found the breaker half-open, or due to be.
func (b *Breaker) probe(ctx context.Context, fn func(context.Context) error) (err error) {
	p, round, admitted := b.admit()
	if p.state == Closed {
		return b.Do(ctx, fn) // it closed meanwhile
	}
	if !admitted {
		b.refused.Add(1)
		return ErrOpen
	}
	// Deferred, so that the slot comes back if fn or a hook panics or exits.
	result := ignored
	defer func() { b.settle(p, round, result) }()
	b.mu.Lock()
	b.unlockAndNotify()
	result, err = b.run(ctx, fn)
	return err
}

func (b *Breaker) admit() (p *phase, round int, admitted bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p = b.phase.Load()
	now := b.now()
	if p.state == Open && now >= p.until {
		p = &phase{state: HalfOpen}
		b.enter(p)
	}
	if p.state != HalfOpen {
		return p, 0, false
	}
	if p.running+p.passed >= b.probes {
		if now-p.lastProbe < b.probeTimeout {
			return p, 0, false
		}
		// The probes may never end. Their results still count if they do.
		p.round++
		p.running = 0
	}
	p.running++
	p.lastProbe = now
	return p, p.round, true
}

func (b *Breaker) settle(p *phase, round int, result outcome) {
	b.mu.Lock()
	defer b.unlockAndNotify()
	if round == p.round {
		p.running--
	}
	current := p == b.phase.Load()
	switch result {
	case succeeded:
		b.successes++
		p.passed++
		if current && p.passed >= b.probes {
			b.enter(&phase{state: Closed})
		}
	case failed:
		b.failures++
		if current {
			b.open()
		}
	}
}
