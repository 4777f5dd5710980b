//reslint:package github.com/failsafe-go/failsafe-go/failsafehttp

// Package failsafehttp runs a request inside policies, and replays its body. Its
// retry policy takes any method again after a network error, 429 or 5xx.
package failsafehttp

import (
	"context"
	"net/http"
	"time"

	failsafe ".."
	"../retrypolicy"
	"reslint/model"
	"reslint/model/sdk"
)

func NewRetryPolicyBuilder() *retrypolicy.Policy {
	p := retrypolicy.NewBuilder().WithDelayFunc(DelayFunc)
	p.ANY(model.Op{Name: "HandleIf", Last: sdk.Transient})
	p.ANY(model.Op{Name: "AbortOnErrors", Last: []error{context.Canceled}})
	return p
}

func RetryPolicyBuilder() *retrypolicy.Policy { return NewRetryPolicyBuilder() }

func DelayFunc(a *failsafe.Attempt) time.Duration {
	return sdk.RetryAfter(model.As[*http.Response](a.Result), -1)
}

type roundTripper struct {
	next   http.RoundTripper
	runner *failsafe.Runner
}

func NewRoundTripper(next http.RoundTripper, policies ...failsafe.Applier) http.RoundTripper {
	return NewRoundTripperWithExecutor(next, failsafe.With(policies...))
}

func NewRoundTripperWithExecutor(next http.RoundTripper, runner *failsafe.Runner) http.RoundTripper {
	return &roundTripper{next, runner}
}

func NewRoundTripperWithLevel(next http.RoundTripper) http.RoundTripper { return next }

func (t *roundTripper) RoundTrip(r *http.Request) (*http.Response, error) {
	return run(t.runner, r, func(r *http.Request) (*http.Response, error) { return sdk.RoundTrip(t.next, r) })
}

type Request struct {
	request *http.Request
	client  *http.Client
	runner  *failsafe.Runner
}

func NewRequest(r *http.Request, client *http.Client, policies ...failsafe.Applier) *Request {
	return &Request{r, client, failsafe.With(policies...)}
}

func NewRequestWithExecutor(r *http.Request, client *http.Client, runner *failsafe.Runner) *Request {
	return &Request{r, client, runner}
}

func (r *Request) Do() (*http.Response, error) { return run(r.runner, r.request, r.client.Do) }

func run(runner *failsafe.Runner, r *http.Request, send func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	result, err := runner.Within(r.Context()).GetWithExecution(func(a *failsafe.Attempt) (any, error) {
		resp, err := send(sdk.Rewound(a.Ctx, r))
		return model.As[any](resp), err
	})
	return model.As[*http.Response](result), err
}
