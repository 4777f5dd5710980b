//reslint:package github.com/failsafe-go/failsafe-go

// Package failsafe runs a func inside its policies, the first one outermost.
package failsafe

import (
	"context"
	"errors"
	"time"

	"reslint/model"
)

// Step is for models: the rest of an execution. Results are never boxed.
type Step func(*Attempt) (any, error)

// Applier is for models: what each policy is.
type Applier interface {
	Apply(*Attempt, Step) (any, error)
}

// Attempt stands for Execution and ExecutionAttempt.
type Attempt struct {
	Ctx    context.Context
	Result any
	Err    error
	Count  int
}

func (a *Attempt) Context() context.Context { return a.Ctx }
func (a *Attempt) LastResult() any          { return a.Result }
func (a *Attempt) LastError() error         { return a.Err }
func (a *Attempt) Attempts() int            { return a.Count + 1 }
func (a *Attempt) Retries() int             { return a.Count }

// Conditions is for models: the outcomes that a policy handles, or aborts on.
type Conditions struct {
	tests  []func(any, error) bool
	errors bool // they say which errors count
}

// Add records a builder's call whose name ends in If, Errors, ErrorTypes or Result.
func (c *Conditions) Add(kind string, arg any) {
	test := func(any, error) bool { return model.Reply[bool]() }
	switch kind {
	case "If":
		test = model.As[func(any, error) bool](arg)
	case "Errors":
		test = func(_ any, err error) bool {
			for _, target := range model.As[[]error](arg) {
				if errors.Is(err, target) {
					return true
				}
			}
			return false
		}
	}
	c.tests, c.errors = append(c.tests, test), c.errors || kind != "Result"
}

func (c *Conditions) Match(result any, err error) bool {
	for _, test := range c.tests {
		if test(result, err) {
			return true
		}
	}
	return false
}

func (c *Conditions) Failed(result any, err error) bool {
	return err != nil && !c.errors || c.Match(result, err)
}

type Runner struct {
	policies []Applier
	ctx      context.Context
}

func With(policies ...Applier) *Runner        { return &Runner{policies: policies} }
func WithAny(policy Applier) *Runner          { return With(policy) }
func NewExecutor(policies ...Applier) *Runner { return With(policies...) }

func Run(f func() error, policies ...Applier) error               { return With(policies...).Run(f) }
func Get(f func() (any, error), policies ...Applier) (any, error) { return With(policies...).Get(f) }

func RunWithExecution(f func(*Attempt) error, policies ...Applier) error {
	return With(policies...).RunWithExecution(f)
}

func GetWithExecution(f Step, policies ...Applier) (any, error) {
	return With(policies...).GetWithExecution(f)
}

func (r *Runner) Compose(p Applier) *Runner               { return &Runner{append(r.policies, p), r.ctx} }
func (r *Runner) ComposeAny(p Applier) *Runner            { return r.Compose(p) }
func (r *Runner) WithContext(ctx context.Context) *Runner { return &Runner{r.policies, ctx} }

func (r *Runner) Run(f func() error) error {
	return r.RunWithExecution(func(*Attempt) error { return f() })
}

func (r *Runner) RunWithExecution(f func(*Attempt) error) error {
	_, err := r.GetWithExecution(func(a *Attempt) (any, error) { return nil, f(a) })
	return err
}

func (r *Runner) Get(f func() (any, error)) (any, error) {
	return r.GetWithExecution(func(*Attempt) (any, error) { return f() })
}

func (r *Runner) GetWithExecution(f Step) (any, error) {
	ctx := r.ctx
	if model.Sure(ctx) && ctx == nil {
		ctx = context.Background()
	}
	return r.from(0, f)(&Attempt{Ctx: ctx})
}

func (r *Runner) from(i int, last Step) Step {
	switch {
	case model.Known(r.policies) && i >= len(r.policies):
		return last
	case !model.Known(r.policies) || !model.Known(r.policies[i]): // it may be a timeout
		return func(*Attempt) (any, error) { return last(&Attempt{Ctx: model.Unknown[context.Context]()}) }
	}
	return func(a *Attempt) (any, error) { return r.policies[i].Apply(a, r.from(i+1, last)) }
}

// ANY covers the listeners, and the forms that run in the background.
func (r *Runner) ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	if op.Name == "OnDone" || op.Name == "OnSuccess" || op.Name == "OnFailure" {
		return r, nil
	}
	return nil, model.Local()
}

// Within is for models: it merges a request's context with the executor's own,
// which may have a deadline too.
func (r *Runner) Within(ctx context.Context) *Runner {
	if !model.Sure(r.ctx) || r.ctx != nil {
		ctx = model.Limit(ctx, model.Unknown[time.Duration](), nil)
	}
	return r.WithContext(ctx)
}
