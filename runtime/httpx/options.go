package httpx

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/reslint/reslint/runtime/breaker"
	"github.com/reslint/reslint/runtime/bulkhead"
	"github.com/reslint/reslint/runtime/retry"
)

type config struct {
	base           http.RoundTripper
	timeout        time.Duration
	attemptTimeout time.Duration
	retry          []retry.Option
	breaker        []breaker.Option
	newBudget      func() *retry.Budget
	newBulkhead    func() *bulkhead.Bulkhead
	addKeys        bool
	log            *slog.Logger
}

var defaults = config{
	timeout: 30 * time.Second, attemptTimeout: 10 * time.Second,
	newBudget: retry.DefaultBudget, newBulkhead: func() *bulkhead.Bulkhead { return nil },
}

// An Option changes a default.
type Option func(*config)

// Base sets the transport that sends each attempt. The default is
// [http.DefaultTransport].
func Base(rt http.RoundTripper) Option { return func(c *config) { c.base = rt } }

// Timeout sets the Timeout of the client from [NewClient]. It covers all
// attempts, the waits and reading the body. Streams need 0, which means none.
func Timeout(d time.Duration) Option { return func(c *config) { c.timeout = d } }

// AttemptTimeout bounds each attempt, upload included, until the response's
// headers arrive. It does not cut off the response's body. 0 means none.
func AttemptTimeout(d time.Duration) Option { return func(c *config) { c.attemptTimeout = d } }

// Retry adds options for the retry loop. [retry.AttemptTimeout] has no effect
// here, since it would end the response's body; use [AttemptTimeout].
func Retry(opts ...retry.Option) Option {
	return func(c *config) { c.retry = append(c.retry, opts...) }
}

// Budget sets the retry budget of each host; see [retry.NewBudget].
func Budget(ratio float64, reserve, size int) Option {
	return func(c *config) {
		c.newBudget = func() *retry.Budget { return retry.NewBudget(ratio, reserve, size) }
	}
}

// Breaker adds options for the breaker of each host.
func Breaker(opts ...breaker.Option) Option {
	return func(c *config) { c.breaker = append(c.breaker, opts...) }
}

// Bulkhead limits each host to limit requests at a time. A request keeps its
// slot until its body is read or closed, but not while it waits to retry.
func Bulkhead(limit int, opts ...bulkhead.Option) Option {
	return func(c *config) {
		c.newBulkhead = func() *bulkhead.Bulkhead { return bulkhead.New(limit, opts...) }
	}
}

// AddIdempotencyKeys gives a random Idempotency-Key to each request that needs
// one to be retried. Use it only if the server honours that header: one that
// ignores it will run a POST twice.
func AddIdempotencyKeys() Option { return func(c *config) { c.addKeys = true } }

// Logger logs retries, giving up and breaker changes. Records name the method
// and the host, and leave out the rest of the URL, which may hold secrets.
func Logger(log *slog.Logger) Option { return func(c *config) { c.log = log } }
