package httpx

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"

	"github.com/reslint/reslint/runtime/retry"
)

const keyHeader = "Idempotency-Key"

// A call is one request through all its attempts.
type call struct {
	t    *Transport
	name string // of the host
	host host
	req  *http.Request // the caller's, never changed
	key  string        // the idempotency key to add, if any

	bodyUsed bool           // req.Body went to the base transport, which closes it
	last     *http.Response // the latest response, until the next attempt is sent
	err      error          // the retry loop's result, for Check
}

// callKey finds the call in the context of a response's request.
type callKey struct{}

func (c *call) do() (*http.Response, error) {
	defer func() {
		if !c.bodyUsed && c.req.Body != nil {
			_ = c.req.Body.Close()
		}
	}()
	if c.t.addKeys && !idempotent(c.req) {
		var key [16]byte
		if _, err := rand.Read(key[:]); err != nil {
			return nil, fmt.Errorf("httpx: making an idempotency key: %w", err)
		}
		c.key = fmt.Sprintf("%x", key)
	}
	opts := append([]retry.Option{retry.WithBudget(c.host.budget)}, c.t.retry...)
	opts = append(opts, retry.AttemptTimeout(0), retry.OnRetry(c.onRetry))
	ctx := c.req.Context()
	c.err = retry.Do(ctx, c.attempt, opts...)
	if c.err != nil && c.t.log != nil {
		c.t.log.WarnContext(ctx, "request failed", "method", c.req.Method, "host", c.name, "error", c.err)
	}
	if c.err != nil && (c.last == nil || ctx.Err() != nil) {
		c.discard() // an ended context has ended the body too
		return nil, c.err
	}
	return c.last, nil
}

func (c *call) onRetry(e retry.Event) {
	if c.t.log != nil {
		c.t.log.InfoContext(c.req.Context(), "retrying request",
			"method", c.req.Method, "host", c.name, "attempt", e.Attempt, "wait", e.Wait, "error", e.Err)
	}
	if c.last != nil {
		c.last.Body = newSpool(c.last.Body)
	}
}

func (c *call) discard() {
	if c.last != nil {
		_ = c.last.Body.Close()
		c.last = nil
	}
}

// attempt sends the request through the breaker, and tells the retry loop
// whether it may be sent again.
func (c *call) attempt(ctx context.Context) error {
	err := c.t.breakers.Do(ctx, c.name, c.send)
	repeatable := c.key != "" || idempotent(c.req) || retry.NotRun(err)
	if !repeatable || hasBody(c.req) && c.req.GetBody == nil {
		return retry.Permanent(err)
	}
	return err
}

func hasBody(req *http.Request) bool { return req.Body != nil && req.Body != http.NoBody }

func idempotent(req *http.Request) bool {
	switch req.Method {
	case "", http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodTrace, http.MethodPut, http.MethodDelete:
		return true
	}
	return req.Header.Get(keyHeader) != "" || req.Header.Get("X-"+keyHeader) != ""
}
