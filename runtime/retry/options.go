package retry

import (
	"math"
	"time"
)

const (
	defaultAttempts = 3
	defaultBase     = 100 * time.Millisecond
	defaultCap      = 10 * time.Second
	defaultHeadroom = 10 * time.Millisecond
)

// Unlimited, passed to [Attempts], leaves stopping to the context and the budget.
const Unlimited = math.MaxInt

// A Policy is a set of options with one budget, for all calls to a dependency.
// Make it with [New]. It keeps nothing else between calls and is safe for
// concurrent use.
type Policy struct {
	attempts    int
	backoff     Backoff
	timeout     time.Duration
	headroom    time.Duration
	budget      *Budget
	retryIf     func(error) bool
	onRetry     func(Event)
	independent bool
}

// New returns a policy. Unless an option names a budget, it has a new one.
func New(opts ...Option) *Policy {
	p := new(Policy)
	p.apply(append([]Option{WithBudget(DefaultBudget())}, opts...), 0)
	return p
}

// apply runs opts. If they name no budget, it takes that of the function at code.
func (p *Policy) apply(opts []Option, code uintptr) {
	for _, opt := range opts {
		*p = opt(*p)
	}
	if p.budget == nil {
		p.budget = siteBudget(code)
	}
}

// An Option changes a default. It passes the policy by value, which keeps the
// policy of a single call off the heap.
type Option func(Policy) Policy

// Use starts from the options and budget of p, in place of earlier options.
func Use(p *Policy) Option { return func(Policy) Policy { return *p } }

// Attempts sets the most calls to make, the first included. Less than 1 means 1.
func Attempts(n int) Option { return func(p Policy) Policy { p.attempts = max(n, 1); return p } }

// WithBackoff sets the waits between attempts.
func WithBackoff(b Backoff) Option { return func(p Policy) Policy { p.backoff = b; return p } }

// AttemptTimeout gives each attempt a context that ends after d, or when the
// attempt returns. Running out of that time is retried. 0 means no timeout.
func AttemptTimeout(d time.Duration) Option { return func(p Policy) Policy { p.timeout = d; return p } }

// Headroom sets the time that a retry needs to be worth starting. If less
// would remain before the context's deadline, the loop stops without waiting.
func Headroom(d time.Duration) Option {
	return func(p Policy) Policy { p.headroom = max(d, 1); return p }
}

// WithBudget pays for retries from b.
func WithBudget(b *Budget) Option { return func(p Policy) Policy { p.budget = b; return p } }

// NoBudget turns the budget off, for batch work that must not give up early.
func NoBudget() Option { return WithBudget(unmetered) }

// If retries only the errors that pass test, such as [Transient] or [NotRun].
// It cannot bring back an error that is never retried; [After] can.
func If(test func(error) bool) Option { return func(p Policy) Policy { p.retryIf = test; return p } }

// Independent takes a loop out of the nesting rule: it retries after an inner
// loop has given up, and neither limits nor is limited by other loops. It suits
// a loop that restarts a long job.
func Independent() Option { return func(p Policy) Policy { p.independent = true; return p } }

// An Event describes a retry that has been decided on.
type Event struct {
	Attempt int           // the attempt that failed, from 1
	Err     error         // its error
	Wait    time.Duration // the wait before the next
}

// OnRetry calls hook before each wait, after any hook given earlier.
func OnRetry(hook func(Event)) Option {
	return func(p Policy) Policy {
		if first := p.onRetry; first == nil {
			p.onRetry = hook
		} else if hook != nil {
			p.onRetry = func(e Event) { first(e); hook(e) }
		}
		return p
	}
}

func orDefault[T int | time.Duration](v, fallback T) T {
	if v <= 0 {
		return fallback
	}
	return v
}
