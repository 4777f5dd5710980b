//go:build go1.25

// synctest needs the timers of Go 1.23, which go.mod is too old to turn on.
//go:debug asynctimerchan=0

package breaker_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reslint/reslint/runtime/breaker"
	"github.com/reslint/reslint/runtime/bulkhead"
)

var errDown = errors.New("down")

// longestOpen is the default open period with all of its jitter.
const longestOpen = 6250 * time.Millisecond

type status int

func (s status) Error() string   { return fmt.Sprint("status ", int(s)) }
func (s status) StatusCode() int { return int(s) }

func virtual(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// calls makes n calls that end with result, and returns the last one's error.
func calls(b *breaker.Breaker, n int, result error) (err error) {
	for range n {
		err = b.Do(context.Background(), func(context.Context) error { return result })
	}
	return err
}

func feed(b *breaker.Breaker, n int, result error) { _ = calls(b, n, result) }

// begin starts a call and returns the function that ends it.
func begin(b *breaker.Breaker) (end func(error)) {
	result := make(chan error, 1)
	go func() { _ = b.Do(context.Background(), func(context.Context) error { return <-result }) }()
	synctest.Wait()
	return func(err error) { result <- err; synctest.Wait() }
}

// due returns an open breaker whose next call is a probe.
func due(opts ...breaker.Option) *breaker.Breaker {
	b := breaker.New(opts...)
	feed(b, 10, errDown)
	time.Sleep(longestOpen)
	return b
}

func panics(fn func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	fn()
	return false
}

func TestOpensProbesAndCloses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := breaker.New(breaker.Name("db"))
		feed(b, 9, errDown)
		want(t, "below the minimum sample", b.State(), breaker.Closed)
		want(t, "the call that trips it", calls(b, 1, errDown), errDown)
		want(t, "open", calls(b, 1, nil), breaker.ErrOpen)
		time.Sleep(longestOpen)
		feed(b, 2, nil)
		want(t, "after two probes", b.State(), breaker.HalfOpen)
		feed(b, 1, errDown)
		want(t, "after a failed probe", b.State(), breaker.Open)
		time.Sleep(longestOpen)
		feed(b, 4, nil)
		want(t, "snapshot", b.Snapshot(), breaker.Snapshot{
			Name: "db", State: breaker.Closed, WindowCalls: 1, Successes: 6, Failures: 11, Refused: 1,
		})
	})
}

func TestWindow(t *testing.T) {
	virtual(t, "trips exactly at the rate", func(t *testing.T) {
		rng := rand.New(rand.NewSource(1))
		for range 200 {
			rate, minCalls := float64(1+rng.Intn(10))/10, 1+rng.Intn(20)
			b := breaker.New(breaker.FailureRate(rate), breaker.MinCalls(minCalls))
			for n, failures, open := 1, 0, false; n <= 60 && !open; n++ {
				time.Sleep(time.Duration(rng.Intn(100)) * time.Millisecond)
				if rng.Intn(2) == 0 {
					feed(b, 1, nil)
				} else {
					feed(b, 1, errDown)
					failures++
					open = n >= minCalls && float64(failures)/float64(n) >= rate
				}
				if (b.State() == breaker.Open) != open {
					t.Fatalf("rate %v of %d: %s after %d failures in %d", rate, minCalls, b.State(), failures, n)
				}
			}
		}
	})
	virtual(t, "forgets old calls, however long the gap", func(t *testing.T) {
		for _, gap := range []time.Duration{11 * time.Second, 20 * time.Second, 1000 * time.Hour} {
			b := breaker.New()
			feed(b, 1000, nil)
			feed(b, 5, errDown)
			feed(b, 1000, nil)
			time.Sleep(gap)
			want(t, "calls", b.Snapshot().WindowCalls, 0)
			feed(b, 9, errDown)
			want(t, "old failures do not add", b.State(), breaker.Closed)
			feed(b, 1, errDown)
			want(t, "old successes do not dilute", b.State(), breaker.Open)
		}
	})
	virtual(t, "counts failures slower than itself", func(t *testing.T) {
		b := breaker.New(breaker.Window(time.Second))
		for range 10 {
			end := begin(b)
			time.Sleep(time.Minute)
			end(errDown)
		}
		want(t, "state", b.State(), breaker.Open)
	})
	virtual(t, "tells an outage from stray failures at low traffic", func(t *testing.T) {
		b := breaker.New()
		for i := range 40 {
			time.Sleep(time.Minute)
			feed(b, 1, []error{errDown, nil}[i%2])
		}
		want(t, "stray failures", b.State(), breaker.Closed)
		for range 10 {
			time.Sleep(time.Minute)
			feed(b, 1, errDown)
		}
		want(t, "outage", b.State(), breaker.Open)
	})
	virtual(t, "rides out a burst at high traffic", func(t *testing.T) {
		b := breaker.New()
		feed(b, 1000, nil)
		feed(b, 100, errDown)
		want(t, "state", b.State(), breaker.Closed)
	})
}

func TestWhatCounts(t *testing.T) {
	returns := func(err error) func(context.Context, func()) error {
		return func(context.Context, func()) error { return err }
	}
	takes := func(d time.Duration) func(context.Context, func()) error {
		return func(context.Context, func()) error { time.Sleep(d); return nil }
	}
	slow := []breaker.Option{breaker.SlowCall(time.Second)}
	for _, c := range []struct {
		name                string
		call                func(ctx context.Context, cancel func()) error
		opts                []breaker.Option
		successes, failures int64
	}{
		{"cancellation", func(ctx context.Context, cancel func()) error { cancel(); return ctx.Err() }, nil, 0, 0},
		{"cancellation in a client's own words", func(_ context.Context, cancel func()) error { cancel(); return errDown }, nil, 0, 0},
		{"cancellation of an inner context", returns(context.Canceled), nil, 0, 0},
		{"timeout", func(ctx context.Context, _ func()) error { <-ctx.Done(); return ctx.Err() }, nil, 0, 1},
		{"another guard's refusal", returns(bulkhead.ErrFull), nil, 0, 0},
		{"503", returns(status(503)), nil, 0, 1},
		{"404", returns(status(404)), nil, 1, 0},
		{"excused error", returns(errDown), []breaker.Option{breaker.FailureIf(func(error) bool { return false })}, 1, 0},
		{"slow call", takes(time.Second), slow, 0, 1},
		{"quick call", takes(time.Second - 1), slow, 1, 0},
	} {
		virtual(t, c.name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			b := breaker.New(append(c.opts, breaker.MinCalls(1))...)
			_ = b.Do(ctx, func(ctx context.Context) error { return c.call(ctx, cancel) })
			s := b.Snapshot()
			want(t, "successes", s.Successes, c.successes)
			want(t, "failures", s.Failures, c.failures)
			want(t, "open", s.State == breaker.Open, c.failures == 1)
		})
	}
}

func TestEndedContextMakesNoCall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	want(t, "error", breaker.New().Do(ctx, func(context.Context) error { return errDown }), context.Canceled)
}

func TestResultFromAnEarlierStateDoesNotCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := breaker.New(breaker.Probes(1), breaker.MinCalls(1))
		oldSuccess, oldFailure, olderFailure := begin(b), begin(b), begin(b)
		feed(b, 1, errDown)
		time.Sleep(longestOpen)
		probe := begin(b)
		oldSuccess(nil)
		oldFailure(errDown)
		want(t, "state", b.State(), breaker.HalfOpen)
		probe(nil)
		olderFailure(errDown)
		want(t, "state", b.State(), breaker.Closed)

		b = due()
		oldProbe := begin(b)
		b.Reset()
		oldProbe(errDown)
		want(t, "state after a reset", b.State(), breaker.Closed)
	})
}

func TestProbeSlotComesBack(t *testing.T) {
	for name, probe := range map[string]func(context.Context) error{
		"panic":         func(context.Context) error { panic("boom") },
		"Goexit":        func(context.Context) error { runtime.Goexit(); return nil },
		"ignored error": func(context.Context) error { return context.Canceled },
	} {
		virtual(t, name, func(t *testing.T) {
			b := due(breaker.Probes(1))
			go panics(func() { _ = b.Do(t.Context(), probe) })
			synctest.Wait()
			want(t, "state", b.State(), breaker.HalfOpen)
			want(t, "next probe", calls(b, 1, nil), nil)
			want(t, "state", b.State(), breaker.Closed)
		})
	}
	virtual(t, "call that never ends", func(t *testing.T) {
		b := due(breaker.Probes(1), breaker.ProbeTimeout(time.Minute))
		stuck := begin(b)
		time.Sleep(time.Minute - 1)
		want(t, "before the timeout", calls(b, 1, nil), breaker.ErrOpen)
		time.Sleep(time.Nanosecond)
		next := begin(b)
		stuck(context.Canceled)
		want(t, "the lost slot is not returned twice", calls(b, 1, nil), breaker.ErrOpen)
		next(nil)
		want(t, "state", b.State(), breaker.Closed)
	})
}

func TestExactlyTheProbesGetThroughARush(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := due(breaker.Probes(4))
		var ran atomic.Int64
		var wg sync.WaitGroup
		for range 100 {
			wg.Go(func() {
				_ = b.Do(t.Context(), func(context.Context) error { ran.Add(1); time.Sleep(time.Second); return nil })
			})
		}
		wg.Wait()
		want(t, "probes", ran.Load(), 4)
		want(t, "refused", b.Snapshot().Refused, 96)
		want(t, "state", b.State(), breaker.Closed)
	})
}

func TestHooks(t *testing.T) {
	t.Run("run in order and one at a time", func(t *testing.T) {
		last, changes := breaker.Closed, 0 // unguarded, so the race detector checks too
		b := breaker.New(breaker.OnChange(func(c breaker.Change) {
			want(t, "from", c.From, last)
			runtime.Gosched()
			last = c.To
			changes++
		}))
		var wg sync.WaitGroup
		for range 8 {
			wg.Go(func() {
				for range 100 {
					b.Trip()
					b.Reset()
				}
			})
		}
		wg.Wait()
		want(t, "last state seen", last, breaker.Closed)
		want(t, "saw changes", changes >= 2, true)
	})
	virtual(t, "may call back in", func(t *testing.T) {
		var b *breaker.Breaker
		var seen []breaker.State
		b = breaker.New(breaker.OnChange(func(c breaker.Change) {
			if b.Snapshot().State == breaker.Open {
				b.Reset()
			}
			seen = append(seen, c.To)
		}))
		b.Trip()
		want(t, "in order", slices.Equal(seen, []breaker.State{breaker.Open, breaker.Closed}), true)
	})
	virtual(t, "may panic", func(t *testing.T) {
		var last breaker.State
		b := due(breaker.Probes(1), breaker.OnChange(func(c breaker.Change) {
			if last = c.To; c.To == breaker.HalfOpen {
				panic("boom")
			}
		}))
		want(t, "panicked", panics(func() { feed(b, 1, nil) }), true)
		want(t, "next probe", calls(b, 1, nil), nil)
		want(t, "last state seen", last, breaker.Closed)
	})
}

func TestTripHoldsUntilReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := due(breaker.Probes(1))
		probe := begin(b)
		b.Trip()
		probe(nil)
		time.Sleep(1000 * time.Hour)
		want(t, "call", calls(b, 1, nil), breaker.ErrOpen)
		want(t, "held", b.Snapshot().Held, true)
		b.Reset()
		feed(b, 9, errDown)
		want(t, "state", b.State(), breaker.Closed)
	})
}

func TestOpenPeriodIsJitteredUpward(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seen := map[time.Duration]bool{}
		for range 30 {
			b, start := breaker.New(breaker.MinCalls(1)), time.Now()
			feed(b, 1, errDown)
			for calls(b, 1, nil) != nil {
				time.Sleep(10 * time.Millisecond)
			}
			open := time.Since(start)
			want(t, "within bounds", open >= 5*time.Second && open <= longestOpen, true)
			seen[open] = true
		}
		want(t, "periods differ", len(seen) > 10, true)
	})
}

func TestExtremeOptions(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := due(breaker.FailureRate(math.NaN()), breaker.MinCalls(-1), breaker.Window(0), breaker.Probes(0), breaker.OpenFor(-1))
		want(t, "state", b.State(), breaker.Open)
		feed(b, 3, nil)
		want(t, "state", b.State(), breaker.Closed)

		b = due(breaker.OpenFor(math.MaxInt64), breaker.Window(1))
		want(t, "call", calls(b, 1, nil), breaker.ErrOpen)
		want(t, "held", b.Snapshot().Held, false)
	})
}

func TestNoSuccessIsLostUnderContention(t *testing.T) {
	b := breaker.New(breaker.Window(time.Microsecond))
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() { feed(b, 2000, nil) })
	}
	wg.Wait()
	want(t, "successes", b.Snapshot().Successes, 8000)
}
