//go:build go1.25

// synctest needs the timers of Go 1.23, which go.mod is too old to turn on.
//go:debug asynctimerchan=0

package bulkhead_test

import (
	"context"
	"math"
	"math/rand"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reslint/reslint/runtime/bulkhead"
)

func nothing(context.Context) error { return nil }

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func wantLoad(t *testing.T, b *bulkhead.Bulkhead, running, waiting int) {
	t.Helper()
	if r, w := b.Load(); r != running || w != waiting {
		t.Errorf("%d running and %d waiting, want %d and %d", r, w, running, waiting)
	}
}

func hold(t *testing.T, b *bulkhead.Bulkhead) (release func()) {
	t.Helper()
	permit, err := b.Acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return permit.Release
}

func TestSlotComesBackAfterPanicOrGoexit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := bulkhead.New(1)
		for _, leave := range []func(){func() { panic("boom") }, runtime.Goexit} {
			go func() {
				defer func() { _ = recover() }()
				_ = b.Do(t.Context(), func(context.Context) error { leave(); return nil })
			}()
			synctest.Wait()
			want(t, "next call", b.Do(t.Context(), nothing), nil)
		}
	})
}

func TestSecondReleaseAddsNoCapacity(t *testing.T) {
	b := bulkhead.New(1, bulkhead.MaxWaiters(0))
	release := hold(t, b)
	release()
	hold(t, b)
	release()
	refused, err := b.Acquire(t.Context())
	want(t, "error", err, bulkhead.ErrFull)
	refused.Release()
	wantLoad(t, b, 1, 0)
}

func TestEndedContextNeverAcquires(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := bulkhead.New(math.MaxInt)
	for range 1000 {
		want(t, "error", b.Do(ctx, nothing), context.Canceled)
	}
	wantLoad(t, b, 0, 0)
}

func TestWaiterThatGivesUpAsItIsGrantedLosesNoSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := bulkhead.New(1)
		for range 500 {
			release := hold(t, b)
			ctx, cancel := context.WithCancel(t.Context())
			go func() { want(t, "error", b.Do(ctx, nothing), context.Canceled) }()
			synctest.Wait()
			cancel()
			release()
			synctest.Wait()
			wantLoad(t, b, 0, 0)
		}
	})
}

func TestWaitersAreBoundedAndServedInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := bulkhead.New(1, bulkhead.MaxWaiters(5))
		release := hold(t, b)
		var order []int
		enter := func(i int) {
			want(t, "error", b.Do(t.Context(), func(context.Context) error {
				order = append(order, i)
				time.Sleep(time.Millisecond)
				return nil
			}), nil)
		}
		for i := range 5 {
			go enter(i)
			synctest.Wait()
		}
		wantLoad(t, b, 1, 5)
		want(t, "sixth waiter", b.Do(t.Context(), nothing), bulkhead.ErrFull)
		release()
		enter(5) // a newcomer does not jump the line
		want(t, "in order", slices.Equal(order, []int{0, 1, 2, 3, 4, 5}), true)
	})
}

func TestWaitIsBoundedInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for wait, b := range map[time.Duration]*bulkhead.Bulkhead{
			time.Second: bulkhead.New(-1),
			0:           bulkhead.New(1, bulkhead.MaxWait(0)),
		} {
			hold(t, b)
			start := time.Now()
			want(t, "error", b.Do(t.Context(), nothing), bulkhead.ErrFull)
			want(t, "time", time.Since(start), wait)
			wantLoad(t, b, 1, 0)
		}
	})
}

// Coarse random times make grants, timeouts and deadlines fall on the same instants.
func TestLimitHoldsAndNoSlotLeaksUnderChurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 3
		b := bulkhead.New(limit, bulkhead.MaxWaiters(4), bulkhead.MaxWait(2*time.Millisecond))
		var inside, served atomic.Int64
		var wg sync.WaitGroup
		for seed := range int64(12) {
			wg.Go(func() {
				rng := rand.New(rand.NewSource(seed))
				tick := func() time.Duration { return time.Duration(rng.Intn(4)) * time.Millisecond }
				for range 300 {
					ctx, cancel := context.WithTimeout(t.Context(), tick())
					_ = b.Do(ctx, func(context.Context) error {
						defer inside.Add(-1)
						want(t, "within the limit", inside.Add(1) <= limit, true)
						served.Add(1)
						time.Sleep(tick())
						return nil
					})
					cancel()
					time.Sleep(tick())
				}
			})
		}
		wg.Wait()
		want(t, "served some", served.Load() > 300, true)
		for range limit {
			hold(t, b)
		}
		want(t, "one more than the limit", b.Do(t.Context(), nothing), bulkhead.ErrFull)
	})
}
