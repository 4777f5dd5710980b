//reslint:package github.com/reslint/reslint/runtime/retry

// Package retry is reslint's own. It makes 3 attempts, with jitter, at all but
// hopeless errors, and does not multiply with a loop of its own kind inside it.
package retry

import (
	"context"
	"errors"
	"net"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

var (
	ErrAttempts  = errors.New("no attempts left")
	ErrNested    = errors.New("another loop retries this call")
	ErrPermanent = errors.New("the failure is permanent")
)

// Refusal is for models: the error of a breaker or bulkhead.
type Refusal struct{}

func (*Refusal) Error() string { return "refused" }

type Backoff struct{ Base, Cap time.Duration }

func (b Backoff) Wait(n int) time.Duration {
	return sdk.Spread(sdk.Doubling(sdk.Or(b.Base, 100*time.Millisecond), sdk.Or(b.Cap, 10*time.Second), n-1), 1)
}

type Policy struct {
	attempts    int
	backoff     Backoff
	timeout     time.Duration
	retryIf     func(error) bool
	independent bool
}

type Option func(*Policy)

func Attempts(n int) Option                 { return func(p *Policy) { p.attempts = n } }
func WithBackoff(b Backoff) Option          { return func(p *Policy) { p.backoff = b } }
func AttemptTimeout(d time.Duration) Option { return func(p *Policy) { p.timeout = d } }
func If(test func(error) bool) Option       { return func(p *Policy) { p.retryIf = test } }
func Independent() Option                   { return func(p *Policy) { p.independent = true } }
func Use(other *Policy) Option              { return func(p *Policy) { *p = *other } }
func Headroom() Option                      { return func(*Policy) {} }
func NoBudget() Option                      { return func(*Policy) {} }
func WithBudget() Option                    { return func(*Policy) {} }
func OnRetry() Option                       { return func(*Policy) {} }

func New(opts ...Option) *Policy {
	p := &Policy{attempts: 3}
	for _, set := range opts {
		if !model.Known(set) {
			return model.Unknown[*Policy]()
		}
		set(p)
	}
	return p
}

func Do(ctx context.Context, f func(context.Context) error, opts ...Option) error {
	return New(opts...).Do(ctx, f)
}

func Value(ctx context.Context, f func(context.Context) (any, error), opts ...Option) (result any, _ error) {
	err := Do(ctx, func(ctx context.Context) (err error) {
		result, err = f(ctx)
		return err
	}, opts...)
	return result, err
}

// nest is how an inner loop tells an outer one that it has retried. Where the
// chain of errors is cut, the real outer loop goes on, but holds the inner to one
// attempt: the attempts then add up, and do not multiply.
type nest struct{ retried bool }

var nestKey any = &nest{}

func (p *Policy) Do(ctx context.Context, f func(context.Context) error) error {
	outer, _ := ctx.Value(nestKey).(*nest)
	inner := &nest{}
	for n := 1; ; n++ {
		attempt := context.WithValue(ctx, nestKey, inner)
		if !model.Known(p.timeout) || p.timeout > 0 {
			attempt, _ = context.WithTimeout(attempt, p.timeout)
		}
		err := f(attempt)
		if err == nil {
			return nil
		}
		reason := p.stops(ctx, n, err, inner)
		if reason == nil {
			reason = model.Sleep(ctx, p.wait(n, err), false)
		}
		if reason != nil {
			if model.Known(outer) && outer != nil && !p.independent && (n > 1 || inner.retried) {
				outer.retried = true
			}
			return model.Told[error](&Error{err, reason, n})
		}
	}
}

func (p *Policy) stops(ctx context.Context, n int, err error, inner *nest) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case hopeless(err), p.retryIf != nil && !p.retryIf(err):
		return ErrPermanent
	case !p.independent && (inner.retried || spent(err)):
		return ErrNested
	case n >= p.attempts:
		return ErrAttempts
	}
	return nil
}

func (p *Policy) wait(n int, err error) time.Duration {
	wait := p.backoff.Wait(n)
	var asked *delayed
	if errors.As(err, &asked) {
		return sdk.Capped(asked.wait + wait)
	}
	return wait
}

type Error struct {
	Last, Reason error
	Attempts     int
}

func (e *Error) Error() string     { return e.Last.Error() }
func (e *Error) Unwrap() error     { return e.Last }
func (e *Error) Is(err error) bool { return err == e.Reason }

func spent(err error) bool {
	var e *Error
	return errors.As(err, &e) && (e.Attempts > 1 || e.Reason == ErrNested)
}

type permanent struct{ err error }

func (e *permanent) Error() string     { return e.err.Error() }
func (e *permanent) Unwrap() error     { return e.err }
func (e *permanent) Is(err error) bool { return err == ErrPermanent }

func Permanent(err error) error {
	if err == nil {
		return nil
	}
	return &permanent{err}
}

type delayed struct {
	err  error
	wait time.Duration
}

func (e *delayed) Error() string { return e.err.Error() }
func (e *delayed) Unwrap() error { return e.err }

func After(err error, wait time.Duration) error {
	if err == nil {
		return nil
	}
	return &delayed{err, wait}
}

// Status is for models: the HTTP status that an error carries, or 0.
func Status(err error) int {
	var plain interface{ StatusCode() int }
	var aws interface{ HTTPStatusCode() int }
	if errors.As(err, &plain) {
		return plain.StatusCode()
	} else if errors.As(err, &aws) {
		return aws.HTTPStatusCode()
	}
	return 0
}

// Rejected is for models: the status of the error blames the request.
func Rejected(err error) bool {
	status := Status(err)
	return status >= 400 && status < 429
}

// Refused is for models: a guard did not let the call through.
func Refused(err error) bool {
	var refusal *Refusal
	return errors.As(err, &refusal)
}

func hopeless(err error) bool {
	var asked *delayed
	return errors.Is(err, ErrPermanent) || Refused(err) || !errors.As(err, &asked) && Rejected(err)
}

func Transient(err error) bool {
	if err == nil || hopeless(err) || spent(err) || errors.Is(err, context.Canceled) {
		return false
	}
	var asked *delayed
	var broken interface{ Timeout() bool }
	return errors.As(err, &asked) || Status(err) >= 429 || errors.As(err, &broken)
}

func NotRun(err error) bool {
	var op *net.OpError
	return errors.As(err, &op) && op.Op == "dial" || Status(err) == 429 || Refused(err)
}

func Jitter(d time.Duration) time.Duration             { return sdk.Spread(d, 0.5) }
func Sleep(ctx context.Context, d time.Duration) error { return model.Sleep(ctx, d, false) }
