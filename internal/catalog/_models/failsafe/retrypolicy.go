//reslint:package github.com/failsafe-go/failsafe-go/retrypolicy

// Package retrypolicy makes 3 attempts with no wait. A delay or backoff has no
// jitter until it is given some.
package retrypolicy

import (
	"errors"
	"math/rand"
	"strings"
	"time"

	failsafe ".."
	"reslint/model"
)

var ErrExceeded = errors.New("retries exceeded")

type ExceededError struct {
	LastResult any
	LastError  error
}

func (e ExceededError) Error() string     { return model.Reply[string]() }
func (e ExceededError) Is(err error) bool { return err == ErrExceeded }
func (e ExceededError) Unwrap() error     { return e.LastError }

func IsExceededError(err error) bool { return errors.Is(err, ErrExceeded) }

// Policy is its own builder.
type Policy struct {
	handle, abort  failsafe.Conditions
	retries        int
	total          time.Duration
	delay, longest time.Duration
	factor         float64
	delayFunc      func(*failsafe.Attempt) time.Duration
	jitter         bool
	returnLast     bool
}

func NewBuilder() *Policy      { return &Policy{retries: 2} }
func NewWithDefaults() *Policy { return NewBuilder() }
func Builder() *Policy         { return NewBuilder() }
func WithDefaults() *Policy    { return NewBuilder() }

func (p *Policy) WithMaxRetries(n int) *Policy             { p.retries = n; return p }
func (p *Policy) WithMaxDuration(d time.Duration) *Policy  { p.total = d; return p }
func (p *Policy) WithDelay(d time.Duration) *Policy        { p.delay = d; return p }
func (p *Policy) WithJitter(d time.Duration) *Policy       { p.jitter = d != 0; return p }
func (p *Policy) WithJitterFactor(f float64) *Policy       { p.jitter = f != 0; return p }
func (p *Policy) ReturnLastFailure() *Policy               { p.returnLast = true; return p }
func (p *Policy) WithBackoff(d, max time.Duration) *Policy { return p.WithBackoffFactor(d, max, 2) }

func (p *Policy) WithMaxAttempts(n int) *Policy {
	if model.Known(n) && n == -1 {
		return p.WithMaxRetries(n)
	}
	return p.WithMaxRetries(n - 1)
}

func (p *Policy) WithBackoffFactor(d, longest time.Duration, factor float64) *Policy {
	p.delay, p.longest, p.factor = d, longest, factor
	return p
}

func (p *Policy) WithRandomDelay(least, _ time.Duration) *Policy {
	p.delay, p.longest, p.jitter = least, 0, true
	return p
}

func (p *Policy) WithDelayFunc(f func(*failsafe.Attempt) time.Duration) *Policy {
	p.delayFunc = f
	return p
}

func (p *Policy) Build() *Policy {
	built := *p
	return &built
}

// ANY covers the conditions and listeners.
func (p *Policy) ANY(op model.Op) (any, error) {
	switch {
	case strings.HasPrefix(op.Name, "Handle"):
		p.handle.Add(strings.TrimPrefix(op.Name, "Handle"), op.Last)
	case strings.HasPrefix(op.Name, "Abort"):
		p.abort.Add(strings.TrimPrefix(strings.TrimPrefix(op.Name, "Abort"), "On"), op.Last)
	}
	return p, nil
}

func (p *Policy) Apply(a *failsafe.Attempt, next failsafe.Step) (any, error) {
	start, delay := time.Now(), p.delay
	unlimited := model.Known(p.retries) && p.retries == -1
	for n := 0; ; n++ {
		result, err := next(a)
		if !p.handle.Failed(result, err) {
			return result, err
		}
		if !unlimited && n >= p.retries || p.total != 0 && time.Since(start) > p.total {
			if p.returnLast {
				return result, err
			}
			return nil, model.Told[error](ExceededError{result, err})
		}
		if p.abort.Match(result, err) {
			return result, err
		}
		wait := delay
		if p.delayFunc != nil {
			if asked := p.delayFunc(&failsafe.Attempt{Ctx: a.Ctx, Result: result, Err: err, Count: n}); asked != -1 {
				wait = asked
			}
		}
		if p.jitter && wait != 0 {
			wait = time.Duration(float64(wait) * (0.75 + rand.Float64()/2))
		}
		if err := model.Sleep(a.Ctx, wait, false); err != nil {
			return nil, err
		}
		if p.longest != 0 {
			delay = min(time.Duration(float64(delay)*p.factor), p.longest)
		}
	}
}
