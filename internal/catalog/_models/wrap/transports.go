//reslint:package go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp go.opencensus.io/plugin/ochttp github.com/prometheus/client_golang/prometheus/promhttp

// Package transports measures or traces requests, and passes them on unchanged.
package transports

import (
	"context"
	"io"
	"net/http"

	"reslint/model"
	"reslint/model/sdk"
)

type Transport struct{ Base http.RoundTripper }

func NewTransport(base http.RoundTripper) *Transport { return &Transport{base} }

func (t *Transport) RoundTrip(r *http.Request) (*http.Response, error) {
	return sdk.RoundTrip(t.Base, r)
}

var DefaultClient = &http.Client{Transport: &Transport{}}

func Get(ctx context.Context, url string) (*http.Response, error) {
	r, _ := http.NewRequestWithContext(ctx, "GET", url, nil)
	return DefaultClient.Do(r)
}

func Post(ctx context.Context, url, _ string, body io.Reader) (*http.Response, error) {
	r, _ := http.NewRequestWithContext(ctx, "POST", url, body)
	return DefaultClient.Do(r)
}

type RoundTripperFunc func(*http.Request) (*http.Response, error)

func (f RoundTripperFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func pass(next http.RoundTripper) RoundTripperFunc {
	return func(r *http.Request) (*http.Response, error) { return sdk.RoundTrip(next, r) }
}

func InstrumentRoundTripperCounter(_ any, next http.RoundTripper) RoundTripperFunc { return pass(next) }
func InstrumentRoundTripperDuration(_ any, next http.RoundTripper) RoundTripperFunc {
	return pass(next)
}
func InstrumentRoundTripperInFlight(_ any, next http.RoundTripper) RoundTripperFunc {
	return pass(next)
}
func InstrumentRoundTripperTrace(_ any, next http.RoundTripper) RoundTripperFunc { return pass(next) }

func ANY(op model.Op) (any, error) { return sdk.Other(op) }
