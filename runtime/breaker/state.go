package breaker

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/draw"
)

// State says which calls a breaker lets through.
type State string

const (
	Closed   State = "closed"    // all
	Open     State = "open"      // none
	HalfOpen State = "half-open" // a few probes
)

const never = time.Duration(math.MaxInt64)

// A phase is one stay in a state. A call reports to the phase it began in, so a
// late result cannot sway a later one.
type phase struct {
	state   State
	until   time.Duration // open: when to probe
	unfiled atomic.Int64  // closed: successes not yet in the window

	// The rest is guarded by the breaker's lock.
	timer           *time.Timer
	running, passed int // half-open: probes
	round           int // half-open: times that stuck probes lost their slots
	lastProbe       time.Duration
}

// A Change is a move from one state to another.
type Change struct {
	Name     string
	From, To State
}

// A Snapshot holds a breaker's state and counters, for metrics.
type Snapshot struct {
	Name  string
	State State
	Held  bool // open by Trip, until Reset

	WindowCalls, WindowFailures  int64 // in the window, since the breaker last closed
	Successes, Failures, Refused int64 // since New
}

// State returns the state. An open breaker turns half-open on the first call
// after its open period, not before.
func (b *Breaker) State() State { return b.phase.Load().state }

// Snapshot returns the state and counters.
func (b *Breaker) Snapshot() Snapshot {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.phase.Load()
	b.file(p)
	s := Snapshot{
		Name: b.name, State: p.state, Held: p.until == never,
		Successes: b.successes, Failures: b.failures, Refused: b.refused.Load(),
	}
	s.WindowCalls, s.WindowFailures = b.window.sum(b.now())
	return s
}

// Trip opens the breaker and holds it open until [Breaker.Reset].
func (b *Breaker) Trip() {
	b.mu.Lock()
	defer b.unlockAndNotify()
	b.enter(&phase{state: Open, until: never})
}

// Reset closes the breaker and empties its window.
func (b *Breaker) Reset() {
	b.mu.Lock()
	defer b.unlockAndNotify()
	b.enter(&phase{state: Closed})
}

// open needs b.mu.
func (b *Breaker) open() {
	now := b.now()
	b.enter(&phase{state: Open, until: now + min(draw.Above(b.openFor, never), never-1-now)})
}

// enter needs b.mu.
func (b *Breaker) enter(next *phase) {
	last := b.phase.Swap(next)
	b.file(last)
	if next.state == Closed {
		b.window, b.streak = window{step: b.window.step}, 0
	}
	if len(b.hooks) > 0 && last.state != next.state {
		b.changes = append(b.changes, Change{b.name, last.state, next.state})
	}
}

// unlockAndNotify releases b.mu and gives queued changes to the hooks, unless
// another call is doing so; that one then delivers them too.
func (b *Breaker) unlockAndNotify() {
	if b.delivering || len(b.changes) == 0 {
		b.mu.Unlock()
		return
	}
	change := b.changes[0]
	b.changes, b.delivering = b.changes[1:], true
	b.mu.Unlock()
	defer func() {
		b.mu.Lock()
		b.delivering = false
		b.unlockAndNotify()
	}()
	for _, hook := range b.hooks {
		hook(change)
	}
}
