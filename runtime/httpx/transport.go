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
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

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
	hosts *keyed.Map[*host]
}

type host struct {
	name     string
	breaker  *breaker.Breaker
	budget   *retry.Budget
	bulkhead *bulkhead.Bulkhead // or nil
}

// NewTransport returns a transport. Each attempt has 10 seconds to get a
// response; only the client's Timeout or the context bounds reading its body.
func NewTransport(opts ...Option) *Transport {
	t := &Transport{config: config{
		timeout:        30 * time.Second,
		attemptTimeout: 10 * time.Second,
		newBudget:      retry.DefaultBudget,
	}}
	for _, opt := range opts {
		opt(&t.config)
	}
	if t.base == nil {
		t.base = http.DefaultTransport
	}
	if t.log != nil {
		t.breaker = append(t.breaker, breaker.OnChange(func(c breaker.Change) {
			t.log.Warn("breaker changed state", "host", c.Name, "from", c.From.String(), "to", c.To.String())
		}))
	}
	t.hosts = keyed.New(maxHosts, t.newHost, (*host).worth)
	return t
}

func (t *Transport) newHost(name string) *host {
	opts := append([]breaker.Option{breaker.Name(name)}, t.breaker...)
	h := &host{name: name, breaker: breaker.New(opts...), budget: t.newBudget()}
	if t.newBulkhead != nil {
		h.bulkhead = t.newBulkhead()
	}
	return h
}

// worth ranks hosts for eviction: forgetting an open breaker or a bulkhead in
// use would let through calls that they hold back.
func (h *host) worth() int {
	s := h.breaker.Snapshot()
	if s.Held {
		return 2
	}
	if h.bulkhead != nil {
		if running, _ := h.bulkhead.Load(); running > 0 {
			return 1
		}
	}
	if s.State != breaker.Closed {
		return 1
	}
	return 0
}

func (t *Transport) host(u *url.URL) *host {
	port := u.Port()
	if port == "" {
		port = "443"
		if u.Scheme == "http" {
			port = "80"
		}
	}
	return t.hosts.Get(net.JoinHostPort(strings.ToLower(u.Hostname()), port))
}

// RoundTrip sends req. When it gives up, it returns what the last attempt that
// was sent returned: a 503 comes back as a readable response, not as an error.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if u := req.URL; u == nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return t.base.RoundTrip(req) // no host to guard; the base explains what is wrong
	}
	c := &call{t: t, host: t.host(req.URL), req: req}
	return c.do()
}

// BreakerFor returns the breaker of u's host, to trip or reset by hand.
func (t *Transport) BreakerFor(u *url.URL) *breaker.Breaker { return t.host(u).breaker }

// Snapshots returns a snapshot of each host's breaker, named host:port.
func (t *Transport) Snapshots() []breaker.Snapshot {
	var all []breaker.Snapshot
	for _, h := range t.hosts.Values() {
		all = append(all, h.breaker.Snapshot())
	}
	return all
}

// CloseIdleConnections closes those of the base transport.
func (t *Transport) CloseIdleConnections() {
	if base, ok := t.base.(interface{ CloseIdleConnections() }); ok {
		base.CloseIdleConnections()
	}
}
