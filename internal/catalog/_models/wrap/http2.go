//reslint:package golang.org/x/net/http2

// Package http2 has a transport with no limit on the wait for a response. Its
// pings find a dead peer, so a transport that sends them is not judged.
package http2

import (
	"net/http"
	"time"

	"reslint/model"
)

type Transport struct {
	ReadIdleTimeout         time.Duration
	DialTLS, DialTLSContext any
}

func (t *Transport) RoundTrip(r *http.Request) (*http.Response, error) {
	if t.ReadIdleTimeout != 0 || model.SetsDeadline(t.DialTLS) || model.SetsDeadline(t.DialTLSContext) {
		r = r.WithContext(model.Limit(r.Context(), model.Unknown[time.Duration](), nil))
	}
	return (&http.Transport{}).RoundTrip(r)
}
