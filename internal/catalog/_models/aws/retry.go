//reslint:package github.com/aws/aws-sdk-go-v2/aws/retry

package retry

import (
	"context"
	"errors"
	"time"

	aws ".."
	"reslint/model"
	"reslint/model/sdk"
)

type delayer interface {
	BackoffDelay(attempt int, err error) (time.Duration, error)
}

type BackoffDelayerFunc func(int, error) (time.Duration, error)

func (f BackoffDelayerFunc) BackoffDelay(n int, err error) (time.Duration, error) { return f(n, err) }

type ExponentialJitterBackoff struct{ first, longest time.Duration }

func NewExponentialJitterBackoff(longest time.Duration) *ExponentialJitterBackoff {
	return &ExponentialJitterBackoff{time.Second, longest}
}

func (b *ExponentialJitterBackoff) BackoffDelay(n int, _ error) (time.Duration, error) {
	return sdk.Spread(sdk.Doubling(b.first, b.longest, n), 1), nil
}

type StandardOptions struct {
	MaxAttempts int
	MaxBackoff  time.Duration
	Backoff     delayer
	Retryables  []any
}

type Standard struct{ options StandardOptions }

func NewStandard(opts ...func(*StandardOptions)) *Standard {
	o := StandardOptions{MaxAttempts: 3, MaxBackoff: 20 * time.Second, Retryables: []any{nil}}
	for _, set := range opts {
		set(&o)
	}
	if model.Known(o.MaxAttempts) && o.MaxAttempts <= 0 {
		o.MaxAttempts = 3
	}
	if o.Backoff == nil {
		backoff := NewExponentialJitterBackoff(o.MaxBackoff)
		if !model.Before("v1.48.0") {
			backoff.first = 25 * time.Millisecond
		}
		o.Backoff = backoff
	}
	return &Standard{o}
}

type AdaptiveModeOptions struct{ StandardOptions []func(*StandardOptions) }

func NewAdaptiveMode(opts ...func(*AdaptiveModeOptions)) *Standard {
	var o AdaptiveModeOptions
	for _, set := range opts {
		set(&o)
	}
	return NewStandard(o.StandardOptions...)
}

func (s *Standard) MaxAttempts() int { return s.options.MaxAttempts }

func (s *Standard) RetryDelay(n int, err error) (time.Duration, error) {
	return s.options.Backoff.BackoffDelay(n, err)
}

func (s *Standard) IsErrorRetryable(err error) bool {
	if tests := s.options.Retryables; !model.Known(tests) || len(tests) == 0 || tests[0] != nil {
		return model.Reply[bool]() // the user's tests come first
	}
	var reply interface{ HTTPStatusCode() int }
	if errors.As(err, &reply) {
		return reply.HTTPStatusCode() == 429 || reply.HTTPStatusCode() >= 500
	}
	return !errors.Is(err, context.Canceled)
}

type withMaxAttempts struct {
	aws.Retryer
	attempts int
}

func AddWithMaxAttempts(r aws.Retryer, n int) aws.Retryer { return &withMaxAttempts{r, n} }
func (w *withMaxAttempts) MaxAttempts() int               { return w.attempts }

type withBackoff struct {
	aws.Retryer
	backoff delayer
}

func AddWithMaxBackoffDelay(r aws.Retryer, longest time.Duration) aws.Retryer {
	return &withBackoff{r, NewExponentialJitterBackoff(longest)}
}

func (w *withBackoff) RetryDelay(n int, err error) (time.Duration, error) {
	return w.backoff.BackoffDelay(n, err)
}

func AddWithErrorCodes(r aws.Retryer) aws.Retryer  { return r }
func AddWithLongPolling(r aws.Retryer) aws.Retryer { return r }
