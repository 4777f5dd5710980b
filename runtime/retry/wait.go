package retry

import (
	"context"
	"time"

	"github.com/reslint/reslint/runtime/internal/draw"
)

// A Spread is a way to randomise waits.
type Spread int

const (
	// Full draws from zero to a ceiling that starts at the base and doubles.
	Full Spread = iota
	// Equal draws from the upper half of the same range.
	Equal
	// Decorrelated draws from the base to three times the last wait.
	Decorrelated
)

// Backoff describes the waits between attempts. The zero value is the default.
type Backoff struct {
	Base   time.Duration // 100 ms unless positive; lowered to Cap if above it
	Cap    time.Duration // 10 s unless positive; no wait is longer
	Spread Spread
}

// Wait returns the wait after failure n, counted from 1. last is the previous
// wait, or 0; only [Decorrelated] reads it.
func (b Backoff) Wait(n int, last time.Duration) time.Duration {
	return draw.Between(b.span(n, last))
}

// span returns the range of a wait. It is capped before the draw: clamping
// afterwards would send many callers back at exactly the cap.
func (b Backoff) span(n int, last time.Duration) (lo, hi time.Duration) {
	base, limit := b.bounds()
	if b.Spread == Decorrelated {
		if last = max(last, base); last > limit/3 {
			return base, limit
		}
		return base, 3 * last
	}
	hi = limit
	if doublings := max(n, 1) - 1; base <= limit>>doublings {
		hi = base << doublings
	}
	if b.Spread == Equal {
		lo = hi / 2
	}
	return lo, hi
}

func (b Backoff) bounds() (base, limit time.Duration) {
	limit = orDefault(b.Cap, defaultCap)
	return min(orDefault(b.Base, defaultBase), limit), limit
}

// Jitter returns a random duration from d/2 to d, or 0 if d is not positive.
// It never exceeds d, so a cap applied to d still holds.
func Jitter(d time.Duration) time.Duration {
	d = max(d, 0)
	return draw.Between(d-d/2, d)
}

// Sleep waits for d or until ctx ends, and returns the context's error, if any.
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		timer := time.NewTimer(d)
		defer timer.Stop()
		select {
		case <-timer.C:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
