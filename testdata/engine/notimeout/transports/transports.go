// Package transports bounds calls, or fails to, below the client.
package transports

import (
	"context"
	"net"
	"net/http"
	"os"
	"time"

	"example.com/engine/remote"
)

var tuned = &http.Client{Transport: &http.Transport{ // want notimeout
	DialContext:         (&net.Dialer{Timeout: time.Second}).DialContext,
	TLSHandshakeTimeout: time.Second,
	IdleConnTimeout:     time.Minute,
}}

func Prices() error { return remote.Check(tuned.Get("https://feed.example/prices")) }

func Volumes() error { return remote.Check(tuned.Head("https://feed.example/volumes")) }

func HeaderTimeout() error {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = 5 * time.Second
	return remote.Check((&http.Client{Transport: transport}).Get("https://feed.example/news"))
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

func signed(next http.RoundTripper) http.RoundTripper {
	return roundTripFunc(func(req *http.Request) (*http.Response, error) {
		req = req.Clone(req.Context())
		req.Header.Set("Authorization", "Bearer "+os.Getenv("FEED_TOKEN"))
		return next.RoundTrip(req)
	})
}

func hurried(next http.RoundTripper) http.RoundTripper {
	return roundTripFunc(func(req *http.Request) (*http.Response, error) {
		ctx, cancel := context.WithTimeout(req.Context(), 5*time.Second)
		defer cancel()
		return next.RoundTrip(req.WithContext(ctx))
	})
}

func Signed() error {
	client := &http.Client{Transport: signed(http.DefaultTransport)} // want notimeout
	return remote.Check(client.Get("https://feed.example/orders"))
}

func SignedAndHurried() error {
	client := &http.Client{Transport: signed(hurried(http.DefaultTransport))}
	return remote.Check(client.Get("https://feed.example/orders"))
}

func CallersTransport(transport http.RoundTripper) error {
	return remote.Check((&http.Client{Transport: transport}).Get("https://feed.example/orders"))
}
