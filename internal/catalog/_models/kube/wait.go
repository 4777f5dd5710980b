//reslint:package k8s.io/apimachinery/pkg/util/wait

// Package wait repeats a condition that answers false and no error. A backoff makes
// Steps attempts, fewer if it passes Cap, and has jitter only if Jitter is set.
package wait

import (
	"context"
	"errors"
	"math/rand"
	"time"

	"reslint/model"
)

var ErrWaitTimeout = errors.New("timed out waiting for the condition")

func Interrupted(err error) bool {
	return errors.Is(err, ErrWaitTimeout) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

type Backoff struct {
	Duration, Cap  time.Duration
	Factor, Jitter float64
	Steps          int
}

func Jitter(d time.Duration, factor float64) time.Duration {
	if factor <= 0 {
		factor = 1
	}
	return d + time.Duration(rand.Float64()*factor*float64(d))
}

func (b *Backoff) Step() time.Duration {
	d := b.Duration
	if b.Steps > 0 {
		if b.Steps--; b.Factor != 0 {
			if b.Duration = time.Duration(float64(d) * b.Factor); b.Cap > 0 && b.Duration > b.Cap {
				b.Duration, b.Steps = b.Cap, 0
			}
		}
	}
	if b.Jitter > 0 {
		return Jitter(d, b.Jitter)
	}
	return d
}

func (b Backoff) DelayFunc() func() time.Duration { return b.Step }

type (
	plain     func() (bool, error)
	condition func(context.Context) (bool, error)
)

func (f plain) ignoring(context.Context) (bool, error) { return f() }

func ExponentialBackoff(b Backoff, done plain) error {
	return ExponentialBackoffWithContext(context.Background(), b, done.ignoring)
}

func ExponentialBackoffWithContext(ctx context.Context, b Backoff, done condition) error {
	for b.Steps > 0 {
		if ok, err := done(ctx); ok || err != nil {
			return err
		}
		if b.Steps == 1 {
			break
		}
		if err := model.Sleep(ctx, b.Step(), false); err != nil {
			return err
		}
	}
	return ErrWaitTimeout
}

// A poll has a fixed period, and no option for jitter.
func poll(ctx context.Context, period, timeout time.Duration, done condition) error {
	for start := time.Now(); ; {
		if ok, err := done(ctx); ok || err != nil {
			return err
		}
		if timeout != 0 && time.Since(start) > timeout {
			return ErrWaitTimeout
		}
		if err := model.Sleep(ctx, period, true); err != nil {
			return err
		}
	}
}

func PollUntilContextCancel(ctx context.Context, period time.Duration, _ bool, done condition) error {
	return poll(ctx, period, 0, done)
}

func PollUntilContextTimeout(ctx context.Context, period, timeout time.Duration, _ bool, done condition) error {
	ctx, _ = context.WithTimeout(ctx, timeout)
	return poll(ctx, period, timeout, done)
}

func Poll(period, timeout time.Duration, done plain) error {
	return poll(context.Background(), period, timeout, done.ignoring)
}

func PollImmediate(period, timeout time.Duration, done plain) error {
	return Poll(period, timeout, done)
}
func PollInfinite(period time.Duration, done plain) error          { return Poll(period, 0, done) }
func PollImmediateInfinite(period time.Duration, done plain) error { return Poll(period, 0, done) }

func UntilWithContext(ctx context.Context, f func(context.Context))       { f(ctx) }
func JitterUntilWithContext(ctx context.Context, f func(context.Context)) { f(ctx) }

// ANY covers the periodic jobs, and the other forms of polling.
func ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	return nil, model.Local()
}
