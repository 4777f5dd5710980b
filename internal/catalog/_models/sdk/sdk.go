//reslint:package reslint/model/sdk

// Package sdk has what the models of client libraries share. The retry loop
// stays in each model, since a layer is named after the package that loops.
package sdk

import (
	"context"
	"errors"
	"io"
	"math"
	"math/rand"
	"net/http"
	"strings"
	"syscall"
	"time"

	"reslint/model"
	"reslint/model/wire"
)

// Doer sends requests, as an *http.Client does.
type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

// Context returns the context of a call, for libraries where not all take one.
func Context(op model.Op) context.Context {
	if op.HasContext {
		return op.Ctx
	}
	return context.Background()
}

// Request describes a call of an SDK. Its method is the operation's name, not
// the verb on the wire: many APIs send even their reads as a POST.
func Request(ctx context.Context, base string, op model.Op) *http.Request {
	r, _ := http.NewRequestWithContext(ctx, op.Name, base+"?"+model.Mix("", op.Args), nil)
	return r
}

// StayOpen marks a request as a stream or long poll.
func StayOpen(r *http.Request) { r.Header.Set("Accept", "text/event-stream") }

// Send sends a request with the user's client, or with a plain one if that is nil.
func Send(client Doer, r *http.Request) (*http.Response, error) {
	switch {
	case !model.Known(client) || client != nil && model.Opaque(client):
		return model.Unknown[*http.Client]().Do(r)
	case client == nil:
		return (&http.Client{Transport: &http.Transport{}}).Do(r)
	}
	return client.Do(r)
}

// Unseen makes one call with a client that was built out of sight.
func Unseen(protocol string, op model.Op) error {
	return Hide(model.Do(model.Call{Ctx: Context(op), Protocol: protocol, Method: op.Name, Target: model.Mix("", op.Args), Unsure: true}))
}

// Other stands for what a library does that is no remote call.
func Other(op model.Op) (any, error) {
	model.Escape(op.Args)
	return nil, model.Local()
}

// Is reports whether a name is in a list that has a space around each.
func Is(name, list string) bool { return strings.Contains(list, " "+name+" ") }

// Over reports whether an error is the end of the caller's context.
func Over(ctx context.Context, err error) bool { return err != nil && ctx.Err() != nil }

// Transient reports whether a request met no reply, a 429 or a server error.
func Transient(resp *http.Response, err error) bool {
	return err != nil || resp.StatusCode == 429 || resp.StatusCode >= 500
}

// Broken reports whether the error of model.Do is the network's, not the server's.
func Broken(err error) bool {
	var timeout interface{ Timeout() bool }
	return errors.As(err, &timeout) && err != context.DeadlineExceeded
}

// Doubling returns the wait after so many earlier waits.
func Doubling(first, longest time.Duration, n int) time.Duration {
	return time.Duration(min(float64(first)*math.Pow(2, float64(n)), float64(longest)))
}

// Spread takes up to a share of a wait away at random.
func Spread(d time.Duration, share float64) time.Duration {
	return time.Duration(float64(d) * (1 - share + share*rand.Float64()))
}

// RetryAfter returns the wait that a reply asks for, or else the given one.
func RetryAfter(resp *http.Response, wait time.Duration) time.Duration {
	if resp != nil && resp.StatusCode == 429 {
		return model.Asked(2 * time.Second)
	}
	return wait
}

// Hide replaces a server's error, whose real type the model does not have, so
// that no test of it is decided.
func Hide(err error) error {
	if _, told := err.(*wire.StatusError); !model.Replaying() || !told {
		return err
	}
	return model.Told[error](&hiddenError{})
}

type hiddenError struct{}

func (*hiddenError) Foreign()      {}
func (*hiddenError) Error() string { return model.Reply[string]() }
func (*hiddenError) Unwrap() error { return model.Reply[error]() }

// Failure returns the error of a request, where typed makes one of a failing reply.
func Failure(resp *http.Response, err error, typed func(*http.Response) error) error {
	switch {
	case !model.Replaying():
		return model.Unknown[error]()
	case err != nil || resp.StatusCode < 400:
		return err
	case typed == nil:
		return model.Told[error](&hiddenError{})
	}
	return model.Told(typed(resp))
}

// RoundTrip passes a request on to a transport, or to the default one if that is nil.
func RoundTrip(next http.RoundTripper, r *http.Request) (*http.Response, error) {
	switch {
	case !model.Known(next) || next != nil && model.Opaque(next):
		return model.Unknown[*http.Client]().Do(r)
	case next == nil:
		return http.DefaultTransport.RoundTrip(r)
	}
	return next.RoundTrip(r)
}

// Rewound copies a request for one attempt, as a library that buffers the body does.
func Rewound(ctx context.Context, r *http.Request) *http.Request {
	r = r.WithContext(ctx)
	if r.GetBody != nil {
		r.Body, _ = r.GetBody()
	} else if r.Body != nil {
		r.Body = model.Unknown[io.ReadCloser]()
	}
	return r
}

// Passing reports whether the error of model.Do is a network's, or a busy or broken server's.
func Passing(err error) bool {
	if told, ok := err.(*wire.StatusError); ok {
		return told.Status == 429 || told.Status >= 500
	}
	return Broken(err)
}

// Reset reports whether a connection broke after the request was sent.
func Reset(err error) bool { return errors.Is(err, syscall.ECONNRESET) }

// Through returns a client that sends with the user's transport, or with a plain
// one if that is nil.
func Through(t http.RoundTripper, plain *http.Transport) Doer {
	if model.Known(t) && t == nil {
		t = plain
	}
	return &http.Client{Transport: t}
}

// Or reads an option, where 0 is the default and less is none.
func Or[T ~int | ~int64](v, standard T) T {
	switch {
	case !model.Known(v):
		return v
	case v == 0:
		return standard
	case v < 0:
		return 0
	}
	return v
}

// Capped marks a wait as one that a server cannot stretch without end, or that the
// user has no way to limit.
func Capped(wait time.Duration) time.Duration {
	if model.Known(wait) && wait > time.Hour {
		return time.Hour
	}
	return wait
}

// AWSCode returns the usual error code for a status. A client error may have any.
func AWSCode(status int) string {
	switch status {
	case 429:
		return "ThrottlingException"
	case 500:
		return "InternalServerError"
	case 503:
		return "ServiceUnavailable"
	}
	return model.Reply[string]()
}

// Conceal is Hide for a library that puts the network's errors in a type of its own too.
func Conceal(err error) error {
	if !model.Replaying() || err == nil {
		return err
	}
	return model.Told[error](&hiddenError{})
}
