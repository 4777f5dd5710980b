// Package retry repeats a failed call without making an outage worse.
//
//	err := retry.Do(ctx, send)
//
// By default that is 3 attempts with full jitter from 100 ms, under a budget
// that holds retries to a tenth of the calls. Nested loops do not multiply
// their attempts. [Jitter], [Sleep], [Transient] and [NotRun] bring the same
// care to a hand-written loop.
package retry

import (
	"context"
	"errors"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/draw"
	"github.com/reslint/reslint/runtime/internal/fault"
)

// Do calls fn until it succeeds or there is a reason to stop. It retries every
// error except those that cannot get better: see [Permanent] for the list.
//
// If ctx has already ended, Do returns its error and does not call fn. Every
// other failure is an [*Error].
//
// Unless an option names a budget, each function in the source that is passed
// as fn has its own, so a dead dependency does not spend another's retries.
func Do(ctx context.Context, fn func(context.Context) error, opts ...Option) error {
	var p Policy
	p.apply(opts, uintptr(reflect.ValueOf(fn).UnsafePointer()))
	return p.Do(ctx, fn)
}

// Value is [Do] for a function with a result. On failure the result is zero.
func Value[T any](ctx context.Context, fn func(context.Context) (T, error), opts ...Option) (T, error) {
	var p Policy
	p.apply(opts, uintptr(reflect.ValueOf(fn).UnsafePointer()))
	var result T
	err := p.Do(ctx, func(ctx context.Context) error {
		v, err := fn(ctx)
		if err == nil {
			result = v
		}
		return err
	})
	return result, err
}

// Do is [Do] with the policy's options and budget.
func (p *Policy) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p.budget.earn()
	if err := p.attempt(ctx, fn); err != nil {
		return p.again(ctx, fn, err)
	}
	return nil
}

func (p *Policy) attempt(ctx context.Context, fn func(context.Context) error) error {
	if p.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, p.timeout)
		defer cancel()
	}
	return fn(ctx)
}

// retryingKey marks the context of second and later attempts. It holds nested
// loops to one attempt even where an error's chain was cut on the way out.
// First attempts go unmarked because marking allocates.
type retryingKey struct{}

// again takes over once the first attempt has failed with err.
func (p *Policy) again(ctx context.Context, fn func(context.Context) error, err error) error {
	attemptCtx := ctx
	if !p.independent {
		// The mark lapses with the loop: work that keeps the context may retry again.
		retrying := new(atomic.Bool)
		retrying.Store(true)
		defer retrying.Store(false)
		attemptCtx = context.WithValue(ctx, retryingKey{}, retrying)
	}
	e := new(Error)
	var wait time.Duration
	for err != nil {
		e.Attempts++
		e.ran = e.ran || !NotRun(err)
		if e.Last != nil && fault.Has[fault.Refusal](err) {
			e.Reason = err // the failure before the refusal says more, so it stays
			return e
		}
		e.Last = err
		if wait, e.Reason = p.plan(ctx, e.Attempts, wait, err); e.Reason != nil {
			return e
		}
		if p.onRetry != nil {
			p.onRetry(Event{Attempt: e.Attempts, Err: err, Wait: wait})
		}
		if e.Reason = Sleep(ctx, wait); e.Reason != nil {
			return e
		}
		err = p.attempt(attemptCtx, fn)
	}
	return nil
}

// plan returns the wait after failure n, or the reason to stop.
func (p *Policy) plan(ctx context.Context, n int, lastWait time.Duration, err error) (time.Duration, error) {
	outer, _ := ctx.Value(retryingKey{}).(*atomic.Bool)
	switch {
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case hopeless(err), p.retryIf != nil && !p.retryIf(err):
		return 0, ErrPermanent
	case !p.independent && (spent(err) || outer != nil && outer.Load()):
		return 0, ErrNested
	case n >= orDefault(p.attempts, defaultAttempts):
		return 0, ErrAttempts
	}
	wait := p.backoff.Wait(n, lastWait)
	if asked := (*delayed)(nil); errors.As(err, &asked) {
		_, limit := p.backoff.bounds()
		if asked.wait > limit {
			return 0, ErrWaitTooLong
		}
		wait = max(wait, draw.Above(asked.wait, limit))
	}
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline.Add(-wait)) < orDefault(p.headroom, defaultHeadroom) {
		return 0, context.DeadlineExceeded
	}
	// Last, so that only a retry that is going to happen is paid for.
	if !p.budget.spend() {
		return 0, ErrBudget
	}
	return wait, nil
}
