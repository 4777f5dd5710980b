//reslint:package github.com/reslint/reslint/runtime/httpx

// Package httpx is reslint's own. It has 30s for a request and 10s for each of 3
// attempts, and a breaker for each host. It repeats a POST only with a key, or if
// it was not run.
package httpx

import (
	"context"
	"math/rand"
	"net/http"
	"time"

	"../breaker"
	"../retry"
	"reslint/model"
	"reslint/model/sdk"
)

type Transport struct {
	base                    http.RoundTripper
	timeout, attemptTimeout time.Duration
	retry                   []retry.Option
	breaker                 []breaker.Option
	breakers                *breaker.Group
	limit                   int
	addKeys                 bool
}

type Option func(*Transport)

func Base(rt http.RoundTripper) Option      { return func(t *Transport) { t.base = rt } }
func Timeout(d time.Duration) Option        { return func(t *Transport) { t.timeout = d } }
func AttemptTimeout(d time.Duration) Option { return func(t *Transport) { t.attemptTimeout = d } }
func Retry(opts ...retry.Option) Option {
	return func(t *Transport) { t.retry = append(t.retry, opts...) }
}
func Breaker(opts ...breaker.Option) Option { return func(t *Transport) { t.breaker = opts } }
func Bulkhead(limit int) Option             { return func(t *Transport) { t.limit = limit } }
func AddIdempotencyKeys() Option            { return func(t *Transport) { t.addKeys = true } }
func Budget() Option                        { return func(*Transport) {} }
func Logger() Option                        { return func(*Transport) {} }

func NewTransport(opts ...Option) *Transport {
	t := &Transport{timeout: 30 * time.Second, attemptTimeout: 10 * time.Second}
	for _, set := range opts {
		if !model.Known(set) {
			return model.Unknown[*Transport]()
		}
		set(t)
	}
	t.breakers = breaker.NewGroup(t.breaker...)
	return t
}

func NewClient(opts ...Option) *http.Client {
	t := NewTransport(opts...)
	return &http.Client{Transport: t, Timeout: t.timeout}
}

func (t *Transport) RoundTrip(r *http.Request) (*http.Response, error) {
	if !model.Known(t.breakers) {
		return sdk.RoundTrip(t.base, r)
	}
	if t.limit != 0 {
		model.Gate(t.limit)
	}
	repeatable := model.Sure(r.Method) && r.Method != "POST" && r.Method != "PATCH" || r.Header.Get("Idempotency-Key") != "" || r.Header.Get("X-Idempotency-Key") != ""
	if t.addKeys && !repeatable {
		r, repeatable = r.Clone(r.Context()), true
		r.Header.Set("Idempotency-Key", model.As[string](rand.Float64()))
	}
	var last *http.Response
	err := retry.Do(r.Context(), func(ctx context.Context) error {
		err := t.breakers.Named(r.URL.Host).Do(ctx, func(ctx context.Context) (err error) {
			attempt := r.WithContext(model.Limit(ctx, t.attemptTimeout, nil))
			if r.GetBody != nil {
				attempt.Body, _ = r.GetBody()
			}
			if last, err = sdk.RoundTrip(t.base, attempt); err != nil || !sdk.Transient(last, nil) {
				return err
			}
			return Check(last)
		})
		if !repeatable && !retry.NotRun(err) || r.Body != nil && r.GetBody == nil {
			return retry.Permanent(err)
		}
		return err
	}, t.retry...)
	if err != nil && last == nil {
		return nil, err
	}
	return last, nil
}

type StatusError struct{ Code int }

func (e *StatusError) Error() string   { return model.Reply[string]() }
func (e *StatusError) StatusCode() int { return e.Code }

func Check(resp *http.Response) error {
	if resp.StatusCode < 400 {
		return nil
	}
	if resp.StatusCode == 429 {
		return retry.After(&StatusError{429}, RetryAfter(resp))
	}
	return &StatusError{resp.StatusCode}
}

func RetryAfter(resp *http.Response) time.Duration { return sdk.RetryAfter(resp, 0) }
