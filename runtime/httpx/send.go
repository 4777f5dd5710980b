package httpx

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/fault"
)

// localError is a failure on this side of the network. It passes for a refusal,
// so the breaker does not hold it against the host.
type localError struct{ error }

func (e *localError) Unwrap() error { return fault.Refusal("httpx: not sent") }

// attemptTimeoutError is a deadline error. It does not wrap context.Canceled,
// though cancelling is how the attempt was stopped.
type attemptTimeoutError time.Duration

func (e attemptTimeoutError) Error() string {
	return fmt.Sprintf("httpx: no response within %v", time.Duration(e))
}
func (attemptTimeoutError) Unwrap() error { return context.DeadlineExceeded }

// send makes one attempt and leaves its response, if any, in c.last.
func (c *call) send(ctx context.Context) error {
	ctx, cancel := context.WithCancel(context.WithValue(ctx, callKey{}, c))
	release, handedOver := func() {}, false
	defer func() {
		if !handedOver {
			cancel()
			release()
		}
	}()
	if c.host.bulkhead != nil {
		permit, err := c.host.bulkhead.Acquire(ctx)
		if fault.Has[fault.Refusal](err) {
			return err
		} else if err != nil {
			return &localError{err}
		}
		release = permit.Release
		context.AfterFunc(ctx, release) // for a body that is never closed
	}
	req, err := c.request(ctx)
	if err != nil {
		return &localError{err}
	}
	// Only now is it certain that the last response will not be the result.
	c.discard()
	resp, err := c.roundTrip(req, cancel)
	if err != nil {
		return err
	}
	resp.Body = guard(resp.Body, release, cancel)
	c.last, handedOver = resp, true
	if !fault.Unwell(resp.StatusCode) {
		return nil
	}
	release() // no slot is held during the wait
	return statusError(resp)
}

// request returns a copy of the caller's request, with a body of its own.
func (c *call) request(ctx context.Context) (*http.Request, error) {
	req := c.req.Clone(ctx)
	if c.key != "" {
		if req.Header == nil {
			req.Header = http.Header{}
		}
		req.Header.Set(keyHeader, c.key)
	}
	if c.bodyUsed && hasBody(req) {
		var err error
		if req.Body, err = req.GetBody(); err != nil {
			return nil, fmt.Errorf("httpx: replaying the request body: %w", err)
		}
	}
	c.bodyUsed = true
	return req, nil
}

// roundTrip sends req under the attempt's timeout. That is a timer and not a
// deadline on the context, because it has to stop once the headers are in.
func (c *call) roundTrip(req *http.Request, cancel func()) (*http.Response, error) {
	// net/http gives no type to its complaints about a request, such as a bad
	// header, but it makes them before it asks for a connection.
	var connecting atomic.Bool
	_, traced := c.t.base.(*http.Transport)
	if traced {
		req = req.WithContext(httptrace.WithClientTrace(req.Context(), &httptrace.ClientTrace{
			GetConn: func(string) { connecting.Store(true) },
			GotConn: func(httptrace.GotConnInfo) { connecting.Store(true) },
		}))
	}
	var timer *time.Timer
	if c.t.attemptTimeout > 0 {
		timer = time.AfterFunc(c.t.attemptTimeout, cancel)
	}
	resp, err := c.t.base.RoundTrip(req)
	switch {
	case timer != nil && !timer.Stop():
		if err == nil && resp != nil && resp.Body != nil {
			_ = resp.Body.Close()
		}
		return nil, attemptTimeoutError(c.t.attemptTimeout)
	case err != nil && traced && !connecting.Load():
		return nil, &localError{err}
	case err != nil:
		return nil, err
	case resp == nil:
		return nil, &localError{errors.New("httpx: the base transport returned neither response nor error")}
	}
	if resp.Request == nil {
		resp.Request = req
	}
	return resp, nil
}
