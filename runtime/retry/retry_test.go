//go:build go1.25

// synctest needs the timers of Go 1.23, which go.mod is too old to turn on.
//go:debug asynctimerchan=0

package retry_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reslint/reslint/runtime/breaker"
	"github.com/reslint/reslint/runtime/bulkhead"
	"github.com/reslint/reslint/runtime/retry"
)

var errDown = errors.New("down")

// virtual runs test on a fake clock.
func virtual(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

// failing runs a loop, with a budget of its own, whose attempts all return err.
func failing(ctx context.Context, err error, opts ...retry.Option) (calls int, _ error) {
	result := retry.New(opts...).Do(ctx, func(context.Context) error { calls++; return err })
	return calls, result
}

func wantIs(t *testing.T, err error, targets ...error) {
	t.Helper()
	for _, target := range targets {
		if !errors.Is(err, target) {
			t.Errorf("error %q does not match %q", err, target)
		}
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// exactly is a backoff whose waits are all d.
func exactly(d time.Duration) retry.Option {
	return retry.WithBackoff(retry.Backoff{Base: d, Cap: d, Spread: retry.Decorrelated})
}

func TestValueReturnsOnlyASuccessfulResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for okAt, result := range map[int]int{1: 1, 3: 3, 4: 0} {
			calls := 0
			got, err := retry.Value(t.Context(), func(context.Context) (int, error) {
				if calls++; calls < okAt {
					return -1, errDown
				}
				return calls, nil
			}, retry.NoBudget())
			want(t, "result", got, result)
			want(t, "failed", err != nil, result == 0)
		}
	})
}

func TestSharedPolicyCountsAttemptsPerCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy := retry.New()
		for range 3 {
			calls := 0
			err := policy.Do(t.Context(), func(context.Context) error { calls++; return errDown })
			want(t, "calls", calls, 3)
			wantIs(t, err, errDown, retry.ErrAttempts)
		}
	})
}

func TestNoWaitOrHookAfterTheLastAttempt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for n, calls := range map[int]int{-1: 1, 0: 1, 1: 1, 4: 4} {
			start, first, second := time.Now(), 0, 0
			got, _ := failing(t.Context(), errDown, retry.Attempts(n), exactly(time.Second),
				retry.OnRetry(func(retry.Event) { first++ }),
				retry.OnRetry(func(e retry.Event) {
					second++
					want(t, "event", e, retry.Event{Attempt: first, Err: errDown, Wait: time.Second})
				}))
			want(t, "calls", got, calls)
			want(t, "hook calls", second, calls-1)
			want(t, "time", time.Since(start), time.Duration(calls-1)*time.Second)
		}
	})
}

func TestUnlimitedAttemptsObeyEveryOtherStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unlimited := retry.Attempts(retry.Unlimited)
		calls, _ := failing(t.Context(), retry.Permanent(errDown), unlimited)
		want(t, "calls of a permanent failure", calls, 1)

		calls, err := failing(t.Context(), errDown, unlimited, exactly(time.Millisecond))
		want(t, "calls under the reserve", calls, 11)
		wantIs(t, err, errDown, retry.ErrBudget)

		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Second)
		defer cancel()
		calls, err = failing(ctx, errDown, unlimited, exactly(time.Second), retry.NoBudget())
		want(t, "calls before the deadline", calls, 200)
		wantIs(t, err, errDown, context.DeadlineExceeded)
	})
}

func TestContext(t *testing.T) {
	virtual(t, "an ended one runs no attempt", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		calls, err := failing(ctx, errDown)
		want(t, "calls", calls, 0)
		want(t, "error", err, context.Canceled)
	})
	virtual(t, "cancelling ends the wait and keeps the failure", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		start := time.Now()
		_, err := failing(ctx, errDown, exactly(time.Hour))
		want(t, "time", time.Since(start), time.Second)
		wantIs(t, err, errDown, context.Canceled)
	})
	virtual(t, "no wait that the deadline leaves no time for", func(t *testing.T) {
		for _, opts := range [][]retry.Option{
			{exactly(math.MaxInt64)},
			{exactly(2 * time.Second)},
			{exactly(995 * time.Millisecond)},
			{exactly(600 * time.Millisecond), retry.Headroom(500 * time.Millisecond)},
		} {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			start := time.Now()
			calls, err := failing(ctx, errDown, opts...)
			cancel()
			want(t, "calls", calls, 1)
			want(t, "time", time.Since(start), 0)
			wantIs(t, err, errDown, context.DeadlineExceeded)
			want(t, "IsTimeout", os.IsTimeout(err), true)
		}
	})
	virtual(t, "an attempt's timeout is retried and the caller's is not", func(t *testing.T) {
		for total, calls := range map[time.Duration]int{time.Minute: 3, time.Second / 2: 1} {
			ctx, cancel := context.WithTimeout(t.Context(), total)
			got := 0
			err := retry.New(retry.AttemptTimeout(time.Second)).Do(ctx, func(ctx context.Context) error {
				got++
				<-ctx.Done()
				return ctx.Err()
			})
			cancel()
			want(t, "calls", got, calls)
			wantIs(t, err, context.DeadlineExceeded)
		}
	})
}

func TestAfter(t *testing.T) {
	virtual(t, "is a minimum, jittered upward within the cap", func(t *testing.T) {
		rng := rand.New(rand.NewSource(1))
		above := 0
		for range 300 {
			asked := time.Second + time.Duration(rng.Int63n(int64(9*time.Second)))
			start := time.Now()
			calls, _ := failing(t.Context(), retry.After(errDown, asked), retry.Attempts(2))
			waited := time.Since(start)
			if calls != 2 || waited < asked || waited > min(asked+asked/4, 10*time.Second) {
				t.Fatalf("asked for %v: %d calls, %v apart", asked, calls, waited)
			}
			if waited > asked {
				above++
			}
		}
		want(t, "jittered", above > 290, true)
	})
	virtual(t, "gives up instead of coming back early", func(t *testing.T) {
		start := time.Now()
		_, err := failing(t.Context(), retry.After(errDown, math.MaxInt64))
		wantIs(t, err, errDown, retry.ErrWaitTooLong)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err = failing(ctx, retry.After(errDown, 2*time.Second))
		wantIs(t, err, errDown, context.DeadlineExceeded)
		want(t, "time", time.Since(start), 0)
	})
}

func TestPermanentIsTheSameOnEveryAttempt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		want(t, "Permanent(nil)", retry.Permanent(nil), nil)
		want(t, "After(nil)", retry.After(nil, time.Second), nil)
		for at := 1; at <= 3; at++ {
			calls := 0
			inner := func(context.Context) error {
				if calls++; calls < at {
					return errors.New("busy")
				}
				return retry.Permanent(errDown)
			}
			err := retry.New().Do(t.Context(), func(ctx context.Context) error { return retry.New().Do(ctx, inner) })
			want(t, "calls", calls, at)
			want(t, "message", err.Error(), "down")
			wantIs(t, err, errDown, retry.ErrPermanent)
			want(t, "matches ErrAttempts", errors.Is(err, retry.ErrAttempts), false)
		}
	})
}

func TestIfNarrowsWhatIsRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls, _ := failing(t.Context(), errDown, retry.If(retry.Transient))
		want(t, "calls of an unknown error", calls, 1)
		calls, _ = failing(t.Context(), status(503), retry.If(retry.Transient))
		want(t, "calls of a 503", calls, 3)
	})
}

func TestStopsOnAnOpenBreakerAndKeepsTheFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, calls := breaker.New(breaker.MinCalls(2)), 0
		err := retry.New(retry.Attempts(10)).Do(t.Context(), func(ctx context.Context) error {
			return b.Do(ctx, func(context.Context) error { calls++; return errDown })
		})
		want(t, "calls", calls, 2)
		wantIs(t, err, errDown, breaker.ErrOpen)
		want(t, "NotRun", retry.NotRun(err), false)
	})
}

func TestNesting(t *testing.T) {
	// layers puts three loops around a dead dependency and counts its requests.
	layers := func(ctx context.Context, format string, opts ...retry.Option) (requests int) {
		fn := func(context.Context) error { requests++; return errDown }
		for range 3 {
			inner, policy := fn, retry.New(append(opts, retry.Attempts(4), retry.NoBudget())...)
			fn = func(ctx context.Context) error { return fmt.Errorf(format, policy.Do(ctx, inner)) }
		}
		_ = fn(ctx)
		return requests
	}
	virtual(t, "does not multiply", func(t *testing.T) {
		want(t, "requests", layers(t.Context(), "layer: %w"), 4)
	})
	virtual(t, "only adds when the error chain is cut", func(t *testing.T) {
		want(t, "requests", layers(t.Context(), "layer: %v"), 10)
	})
	virtual(t, "multiplies on request", func(t *testing.T) {
		want(t, "requests", layers(t.Context(), "layer: %w", retry.Independent()), 64)
	})
	virtual(t, "leaves the retry to the outer loop when its timeout stops the inner", func(t *testing.T) {
		requests := 0
		_ = retry.New(retry.AttemptTimeout(time.Second)).Do(t.Context(), func(ctx context.Context) error {
			return retry.New().Do(ctx, func(ctx context.Context) error { requests++; <-ctx.Done(); return ctx.Err() })
		})
		want(t, "requests", requests, 3)
	})
	virtual(t, "ends with the outer loop", func(t *testing.T) {
		var kept context.Context
		_ = retry.New().Do(t.Context(), func(ctx context.Context) error { kept = ctx; return errDown })
		calls, _ := failing(kept, errDown)
		want(t, "calls", calls, 3)
	})
}

func TestSuccessDoesNotAllocate(t *testing.T) {
	ctx, n := t.Context(), 0
	policy, b, slots := retry.New(), breaker.New(breaker.SlowCall(time.Hour)), bulkhead.New(1)
	for name, call := range map[string]func() error{
		"Do": func() error {
			return retry.Do(ctx, func(context.Context) error { n++; return nil }, retry.Attempts(n), retry.If(retry.Transient))
		},
		"Value": func() error {
			_, err := retry.Value(ctx, func(context.Context) (int, error) { return n, nil }, retry.Use(policy))
			return err
		},
		"around a breaker and a bulkhead": func() error {
			return policy.Do(ctx, func(ctx context.Context) error {
				return b.Do(ctx, func(ctx context.Context) error {
					return slots.Do(ctx, func(context.Context) error { n++; return nil })
				})
			})
		},
	} {
		want(t, name+": allocations", testing.AllocsPerRun(100, func() { want(t, "error", call(), nil) }), 0)
	}
}

func TestSleep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
		defer cancel()
		start := time.Now()
		want(t, "negative", retry.Sleep(ctx, -time.Second), nil)
		want(t, "within the deadline", retry.Sleep(ctx, time.Second), nil)
		want(t, "time", time.Since(start), time.Second)
		want(t, "past the deadline", retry.Sleep(ctx, time.Hour), context.DeadlineExceeded)
		want(t, "time", time.Since(start), 3*time.Second)
		want(t, "zero, after the deadline", retry.Sleep(ctx, 0), context.DeadlineExceeded)
	})
}
