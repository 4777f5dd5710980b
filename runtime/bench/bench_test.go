// Package bench times the runtime beside other libraries. It is a module of its
// own so that they never become the runtime's dependencies.
//
// Every guarded function does nothing, and every context can be cancelled.
package bench

import (
	"context"
	"errors"
	"testing"
	"time"

	avast "github.com/avast/retry-go/v5"
	cenkalti "github.com/cenkalti/backoff/v7"
	"github.com/failsafe-go/failsafe-go"
	fsbudget "github.com/failsafe-go/failsafe-go/budget"
	fsbulkhead "github.com/failsafe-go/failsafe-go/bulkhead"
	fsbreaker "github.com/failsafe-go/failsafe-go/circuitbreaker"
	fsretry "github.com/failsafe-go/failsafe-go/retrypolicy"
	sethvargo "github.com/sethvargo/go-retry"
	"github.com/sony/gobreaker/v2"
	"golang.org/x/sync/semaphore"

	"github.com/reslint/reslint/runtime/breaker"
	"github.com/reslint/reslint/runtime/bulkhead"
	"github.com/reslint/reslint/runtime/retry"
)

func work(context.Context) error   { return nil }
func plainWork() error             { return nil }
func valueWork() (struct{}, error) { return struct{}{}, nil }

type contender struct {
	name string
	call func() error
}

func serial(b *testing.B, want error, contenders []contender) {
	for _, c := range contenders {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for range b.N {
				if err := c.call(); (err == nil) != (want == nil) {
					b.Fatalf("got %v, want %v", err, want)
				}
			}
		})
	}
}

func parallel(b *testing.B, contenders []contender) {
	for _, c := range contenders {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					if err := c.call(); err != nil {
						b.Error(err)
						return
					}
				}
			})
		})
	}
}

// Each library with as little set-up as it allows.
func BenchmarkRetryPerCall(b *testing.B) {
	ctx := b.Context()
	serial(b, nil, []contender{
		{"reslint", func() error { return retry.Do(ctx, work) }},
		{"sethvargo", func() error {
			return sethvargo.Do(ctx, sethvargo.WithMaxRetries(2, sethvargo.NewExponential(time.Second)), work)
		}},
		{"cenkalti", func() error { _, err := cenkalti.Retry(ctx, valueWork); return err }},
		{"avast", func() error { return avast.New(avast.Context(ctx)).Do(plainWork) }},
		{"failsafe", func() error {
			return failsafe.With(fsretry.NewWithDefaults[any]()).WithContext(ctx).Run(plainWork)
		}},
	})
}

// Each library told to make 5 attempts, with jittered waits from 1 s to 1 min.
func BenchmarkRetryPerCallOptions(b *testing.B) {
	ctx := b.Context()
	serial(b, nil, []contender{
		{"reslint", func() error {
			return retry.Do(ctx, work, retry.Attempts(5), retry.WithBackoff(retry.Backoff{Base: time.Second, Cap: time.Minute}))
		}},
		{"sethvargo", func() error {
			waits := sethvargo.WithCappedDuration(time.Minute, sethvargo.NewExponential(time.Second))
			return sethvargo.Do(ctx, sethvargo.WithMaxRetries(4, sethvargo.WithJitterPercent(50, waits)), work)
		}},
		{"cenkalti", func() error {
			waits := cenkalti.NewExponentialBackOff()
			waits.InitialInterval, waits.MaxInterval = time.Second, time.Minute
			_, err := cenkalti.Retry(ctx, valueWork, cenkalti.WithMaxTries(5), cenkalti.WithBackOff(waits))
			return err
		}},
		{"avast", func() error {
			return avast.New(avast.Context(ctx), avast.Attempts(5), avast.Delay(time.Second), avast.MaxDelay(time.Minute)).Do(plainWork)
		}},
	})
}

func BenchmarkRetryReused(b *testing.B) {
	ctx := b.Context()
	ours := retry.New()
	constant := sethvargo.NewConstant(time.Second) // its other backoffs keep state
	retrier := avast.New(avast.Context(ctx))
	executor := failsafe.With(fsretry.NewWithDefaults[any]()).WithContext(ctx)
	serial(b, nil, []contender{
		{"reslint", func() error { return ours.Do(ctx, work) }},
		{"sethvargo", func() error { return sethvargo.Do(ctx, constant, work) }},
		{"avast", func() error { return retrier.Do(plainWork) }},
		{"failsafe", func() error { return executor.Run(plainWork) }},
	})
}

func failsafeBreaker() fsbreaker.CircuitBreaker[any] {
	return fsbreaker.NewBuilder[any]().WithFailureRateThreshold(0.5, 10, 10*time.Second).WithDelay(time.Hour).Build()
}

func sonyBreaker() *gobreaker.CircuitBreaker[struct{}] {
	return gobreaker.NewCircuitBreaker[struct{}](gobreaker.Settings{
		Interval: 10 * time.Second, BucketPeriod: time.Second, Timeout: time.Hour,
	})
}

// permits is failsafe-go's fastest way through a breaker.
func permits(cb fsbreaker.CircuitBreaker[any]) func() error {
	return func() error {
		if !cb.TryAcquirePermit() {
			return fsbreaker.ErrOpen
		}
		cb.RecordSuccess()
		return nil
	}
}

func closedBreakers(ctx context.Context, opts ...breaker.Option) []contender {
	ours, sony := breaker.New(opts...), sonyBreaker()
	executor := failsafe.With(failsafeBreaker()).WithContext(ctx)
	return []contender{
		{"reslint", func() error { return ours.Do(ctx, work) }},
		{"gobreaker", func() error { _, err := sony.Execute(valueWork); return err }},
		{"failsafe", func() error { return executor.Run(plainWork) }},
		{"failsafe_permits", permits(failsafeBreaker())},
		{"failsafe_permits_count_window", permits(fsbreaker.NewBuilder[any]().WithFailureThresholdRatio(50, 100).Build())},
	}
}

func BenchmarkBreakerClosed(b *testing.B)         { serial(b, nil, closedBreakers(b.Context())) }
func BenchmarkBreakerClosedParallel(b *testing.B) { parallel(b, closedBreakers(b.Context())) }

// No peer times calls; gobreaker without that feature is the yardstick.
func BenchmarkBreakerSlowCalls(b *testing.B) {
	serial(b, nil, closedBreakers(b.Context(), breaker.SlowCall(time.Minute))[:2])
}

func BenchmarkBreakerOpen(b *testing.B) {
	ctx := b.Context()
	down := errors.New("down")
	ours, sony, fs := breaker.New(breaker.OpenFor(time.Hour)), sonyBreaker(), failsafeBreaker()
	for range 10 {
		_ = ours.Do(ctx, func(context.Context) error { return down })
		_, _ = sony.Execute(func() (struct{}, error) { return struct{}{}, down })
		fs.RecordFailure()
	}
	serial(b, breaker.ErrOpen, []contender{
		{"reslint", func() error { return ours.Do(ctx, work) }},
		{"gobreaker", func() error { _, err := sony.Execute(valueWork); return err }},
		{"failsafe_permits", permits(fs)},
	})
}

func bulkheads(ctx context.Context) []contender {
	const slots = 1024
	ours, sem, fs := bulkhead.New(slots), semaphore.NewWeighted(slots), fsbulkhead.New[any](slots)
	return []contender{
		{"reslint", func() error { return ours.Do(ctx, work) }},
		{"semaphore", func() error {
			if err := sem.Acquire(ctx, 1); err != nil {
				return err
			}
			sem.Release(1)
			return nil
		}},
		{"failsafe_try", func() error {
			if !fs.TryAcquirePermit() {
				return fsbulkhead.ErrFull
			}
			fs.ReleasePermit()
			return nil
		}},
	}
}

func BenchmarkBulkhead(b *testing.B)         { serial(b, nil, bulkheads(b.Context())) }
func BenchmarkBulkheadParallel(b *testing.B) { parallel(b, bulkheads(b.Context())) }

// Retry with a budget, around a breaker, around a bulkhead.
func BenchmarkComposed(b *testing.B) {
	ctx := b.Context()
	policy, cb, slots := retry.New(), breaker.New(), bulkhead.New(1024)
	executor := failsafe.With[any](
		fsretry.NewBuilder[any]().WithBudget(fsbudget.New()).Build(), failsafeBreaker(), fsbulkhead.New[any](1024),
	).WithContext(ctx)
	serial(b, nil, []contender{
		{"reslint", func() error {
			return policy.Do(ctx, func(ctx context.Context) error {
				return cb.Do(ctx, func(ctx context.Context) error { return slots.Do(ctx, work) })
			})
		}},
		{"failsafe", func() error { return executor.Run(plainWork) }},
	})
}
