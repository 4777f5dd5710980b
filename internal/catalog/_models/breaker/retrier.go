//reslint:package github.com/eapache/go-resiliency/retrier

// Package retrier makes one attempt more than it has waits, at every error unless
// a classifier says otherwise. It has no jitter until SetJitter.
package retrier

import (
	"context"
	"errors"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

// The evaluator does not follow a slice that is filled by index.
func ConstantBackoff(n int, d time.Duration) []time.Duration { return waits(n, d, d) }

func ExponentialBackoff(n int, first time.Duration) []time.Duration { return waits(n, first, 1<<62) }

func LimitedExponentialBackoff(n int, first, longest time.Duration) []time.Duration {
	return waits(n, first, longest)
}

type series struct {
	n              int
	first, longest time.Duration
}

func waits(n int, first, longest time.Duration) []time.Duration {
	return model.As[[]time.Duration](&series{n, first, longest})
}

const (
	succeed = iota
	fail
	retry
)

type Classifier interface{ Classify(error) int }

type DefaultClassifier struct{}

func (DefaultClassifier) Classify(err error) int { return classify(err, nil, fail, retry) }

type WhitelistClassifier []error

func (list WhitelistClassifier) Classify(err error) int { return classify(err, list, retry, fail) }

type BlacklistClassifier []error

func (list BlacklistClassifier) Classify(err error) int { return classify(err, list, fail, retry) }

func classify(err error, list []error, listed, other int) int {
	if err == nil {
		return succeed
	}
	for _, target := range list {
		if errors.Is(err, target) {
			return listed
		}
	}
	return other
}

type Retrier struct {
	waits    []time.Duration
	class    Classifier
	infinite bool
	jitter   float64
}

func New(waits []time.Duration, class Classifier) *Retrier {
	if class == nil {
		class = DefaultClassifier{}
	}
	return &Retrier{waits: waits, class: class}
}

func (r *Retrier) WithInfiniteRetry() *Retrier     { r.infinite = true; return r }
func (r *Retrier) WithSurfaceWorkErrors() *Retrier { return r }

func (r *Retrier) SetJitter(share float64) {
	if share >= 0 && share <= 1 {
		r.jitter = share
	}
}

func (r *Retrier) Run(work func() error) error {
	return r.RunFn(context.Background(), func(context.Context, int) error { return work() })
}

func (r *Retrier) RunCtx(ctx context.Context, work func(context.Context) error) error {
	return r.RunFn(ctx, func(ctx context.Context, _ int) error { return work(ctx) })
}

func (r *Retrier) RunFn(ctx context.Context, work func(context.Context, int) error) error {
	for n := 0; ; n++ {
		err := work(ctx, n)
		count, wait := r.wait(n)
		if r.class.Classify(err) != retry || !r.infinite && n >= count {
			return err
		}
		if r.jitter != 0 {
			wait = sdk.Spread(wait, r.jitter)
		}
		if err := model.Sleep(ctx, wait, false); err != nil {
			return err
		}
	}
}

// wait returns how many waits there are, and the one after so many others.
func (r *Retrier) wait(n int) (int, time.Duration) {
	if model.Sure(r.waits) && r.waits != nil { // a pointer, so one of this model's series
		s := model.As[*series](r.waits)
		return s.n, sdk.Doubling(s.first, s.longest, min(n, s.n-1))
	}
	return len(r.waits), r.waits[min(n, len(r.waits)-1)]
}
