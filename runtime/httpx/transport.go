// Package httpx is an HTTP client with timeouts, retries and breakers in place.
//
//	var client = httpx.NewClient()
//
// From the outside in, a request passes the client's timeout, the retry loop,
// its host's breaker, an optional bulkhead and the attempt's timeout. Budgets
// and breakers live in the transport, so keep one client for the life of the
// program.
//
// A request is retried if its method is idempotent, if it has an idempotency
// key, or if it provably was not run. A request with a body also needs GetBody,
// which [http.NewRequest] sets for bodies held in memory.
package httpx

import (
	"net/http"
	"strings"

	"github.com/reslint/reslint/runtime/breaker"
	"github.com/reslint/reslint/runtime/bulkhead"
	"github.com/reslint/reslint/runtime/internal/keyed"
	"github.com/reslint/reslint/runtime/retry"
)

const maxHosts = 1024

// NewClient returns a client that uses [NewTransport] and times out after 30 seconds.
func NewClient(opts ...Option) *http.Client {
	t := NewTransport(opts...)
	return &http.Client{Transport: t, Timeout: t.timeout}
}

// Transport is an [http.RoundTripper] that retries, with a breaker and a retry
// budget per host. Make it with [NewTransport]. It is safe for concurrent use.
type Transport struct {
	config
	breakers *breaker.Group
	hosts    *keyed.Map[host]
}

type host struct {
	budget   *retry.Budget
	bulkhead *bulkhead.Bulkhead // or nil
}

// NewTransport returns a transport. Each attempt has 10 seconds to get a
// response; only the client's Timeout or the context bounds reading its body.
func NewTransport(opts ...Option) *Transport {
	t := &Transport{config: defaults}
	for _, opt := range opts {
		opt(&t.config)
	}
	if t.base == nil {
		t.base = http.DefaultTransport
	}
	if t.log != nil {
		t.breaker = append(t.breaker, breaker.OnChange(func(c breaker.Change) {
			t.log.Warn("breaker changed state", "host", c.Name, "from", c.From, "to", c.To)
		}))
	}
	t.breakers = breaker.NewGroup(t.breaker...)
	t.hosts = keyed.New(maxHosts, func(string) host { return host{t.newBudget(), t.newBulkhead()} }, host.running)
	return t
}

// running ranks hosts for eviction: forgetting a bulkhead in use would lift its limit.
func (h host) running() (n int) {
	if h.bulkhead != nil {
		n, _ = h.bulkhead.Load()
	}
	return n
}

// RoundTrip sends req. When it gives up, it returns what the last attempt that
// was sent returned: a 503 comes back as a readable response, not as an error.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	u := req.URL
	if u == nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return t.base.RoundTrip(req) // no host to guard; the base explains what is wrong
	}
	name := strings.ToLower(u.Host)
	return (&call{t: t, name: name, host: t.hosts.Get(name), req: req}).do()
}

// Breakers returns the breakers, for metrics or to trip one by hand. The key is
// the Host field of the request's URL, in lower case.
func (t *Transport) Breakers() *breaker.Group { return t.breakers }

// CloseIdleConnections closes those of the base transport.
func (t *Transport) CloseIdleConnections() {
	if base, ok := t.base.(interface{ CloseIdleConnections() }); ok {
		base.CloseIdleConnections()
	}
}
