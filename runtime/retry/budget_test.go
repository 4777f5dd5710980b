//go:build go1.25

package retry_test

import (
	"context"
	"math"
	"math/rand"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reslint/reslint/runtime/retry"
)

func succeed(context.Context) error { return nil }

// retries returns how many retries b grants at this moment.
func retries(ctx context.Context, b *retry.Budget) int {
	calls, _ := failing(ctx, errDown, retry.WithBudget(b), retry.Attempts(retry.Unlimited), exactly(1))
	return calls - 1
}

func TestStormSendsATenthMorePlusTheReserve(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy := retry.New(retry.Attempts(4))
		var requests atomic.Int64
		var wg sync.WaitGroup
		for range 1000 {
			wg.Go(func() {
				wantIs(t, policy.Do(t.Context(), func(context.Context) error { requests.Add(1); return errDown }), errDown)
			})
		}
		wg.Wait()
		t.Logf("1000 calls sent %d requests", requests.Load())
		if n := requests.Load(); n < 1100 || n > 1110 {
			t.Errorf("sent %d requests, want 1100 to 1110", n)
		}
	})
}

func TestBudget(t *testing.T) {
	virtual(t, "serves a new client and a quiet one from the reserve", func(t *testing.T) {
		b := retry.DefaultBudget()
		want(t, "new", retries(t.Context(), b), 10)
		want(t, "spent", retries(t.Context(), b), 0)
		time.Sleep(time.Hour)
		want(t, "quiet", retries(t.Context(), b), 10)
	})
	virtual(t, "refills from traffic, up to its size", func(t *testing.T) {
		b := retry.NewBudget(0.1, 0, 20)
		policy := retry.New(retry.WithBudget(b))
		for _, step := range []struct{ calls, retries int }{{0, 0}, {50, 5}, {10000, 20}, {30, 3}} {
			for range step.calls {
				want(t, "error", policy.Do(t.Context(), succeed), nil)
			}
			want(t, "retries", retries(t.Context(), b), step.retries)
		}
	})
	virtual(t, "refuses before the wait, locally, and never a first attempt", func(t *testing.T) {
		for _, b := range []*retry.Budget{{}, retry.NewBudget(-1, -1, -1), retry.NewBudget(math.NaN(), 0, 0)} {
			start := time.Now()
			calls, err := failing(t.Context(), errDown, retry.WithBudget(b))
			want(t, "calls", calls, 1)
			want(t, "time", time.Since(start), 0)
			wantIs(t, err, errDown, retry.ErrBudget)
			want(t, "message names the client", strings.Contains(err.Error(), "this client"), true)
		}
	})
	virtual(t, "can be turned off", func(t *testing.T) {
		calls, _ := failing(t.Context(), errDown, retry.NoBudget(), retry.Attempts(500), exactly(1))
		want(t, "calls", calls, 500)
	})
	virtual(t, "never grants more than was earned", func(t *testing.T) {
		rng := rand.New(rand.NewSource(1))
		for range 30 {
			ratio, reserve := float64(rng.Intn(50))/100, rng.Intn(20)
			policy := retry.New(retry.WithBudget(retry.NewBudget(ratio, reserve, rng.Intn(30))), exactly(1))
			requests := 0
			for calls := 1; calls <= 100; calls++ {
				_ = policy.Do(t.Context(), func(context.Context) error {
					if requests++; rng.Intn(3) > 0 {
						return errDown
					}
					return nil
				})
				if float64(requests-calls-reserve) > ratio*float64(calls)+1e-9 {
					t.Fatalf("ratio %v, reserve %d: %d calls sent %d requests", ratio, reserve, calls, requests)
				}
			}
		}
	})
}

// These budgets outlive a test, so this one uses the real clock and tiny waits.
func TestEachFunctionHasItsOwnBudget(t *testing.T) {
	requests := 0
	for range 200 {
		_ = retry.Do(t.Context(), func(context.Context) error { requests++; return errDown }, exactly(1))
	}
	want(t, "dead dependency held to its budget", requests <= 200+20+2*10, true)

	calls := 0
	flaky := func(context.Context) error {
		if calls++; calls%20 == 1 {
			return errDown
		}
		return nil
	}
	for range 19 {
		want(t, "other dependency's error", retry.Do(t.Context(), flaky, exactly(1)), nil)
	}
}
