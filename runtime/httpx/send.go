package httpx

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/fault"
)

// notSent wraps a failure on this side of the network as a refusal, so that it
// is neither retried nor held against the host.
func notSent(err error) error { return fmt.Errorf("%w: %w", fault.Refusal("httpx: not sent"), err) }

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
		if err != nil {
			return notSent(err)
		}
		release = permit.Release
		context.AfterFunc(ctx, release) // for a body that is never closed
	}
	req, err := c.request(ctx)
	if err != nil {
		return notSent(err)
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
func (c *call) request(ctx context.Context) (req *http.Request, err error) {
	req = c.req.Clone(ctx)
	if c.key != "" {
		if req.Header == nil {
			req.Header = http.Header{}
		}
		req.Header.Set(keyHeader, c.key)
	}
	if c.bodyUsed && hasBody(req) {
		req.Body, err = req.GetBody()
	}
	c.bodyUsed = true
	return req, err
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
		if err == nil && resp.Body != nil {
			_ = resp.Body.Close()
		}
		return nil, fmt.Errorf("httpx: no response within %v: %w", c.t.attemptTimeout, context.DeadlineExceeded)
	case err != nil && traced && !connecting.Load():
		return nil, notSent(err)
	case err == nil && resp.Request == nil:
		resp.Request = req // Check needs it
	}
	return resp, err
}
