// Package setups uses real libraries against one server each. Every exported
// function is a set-up: its test runs it and counts what arrives, and reslint's
// own test compares that with what it predicts from this source.
//
// A name that starts with Post is also checked for sending a POST again, and one
// that starts with Silent only for giving up on a server that never answers. One
// that contains GRPC, Redis or SMTP gets a server of that protocol, and one that
// contains Mute a server that takes connections and never writes.
package setups

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"
)

const (
	tiny  = time.Millisecond      // a wait between attempts
	brief = 50 * time.Millisecond // a timeout
)

type statusError struct{ code int }

func (e *statusError) Error() string   { return fmt.Sprint("status ", e.code) }
func (e *statusError) StatusCode() int { return e.code }

func check(resp *http.Response, err error) error {
	if err != nil {
		return err
	}
	_ = resp.Body.Close()
	if resp.StatusCode >= 400 {
		return &statusError{resp.StatusCode}
	}
	return nil
}

func get(url string) error { return check(http.Get(url)) }

func getWith(ctx context.Context, client *http.Client, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	return check(client.Do(req))
}

func post(client *http.Client, url, key string) error {
	req, err := http.NewRequest(http.MethodPost, url+"/orders", strings.NewReader("{}"))
	if err != nil {
		return err
	}
	if key != "" {
		req.Header.Set("Idempotency-Key", key)
	}
	return check(client.Do(req))
}

// twice is a hand-written layer.
func twice(f func() error) (err error) {
	for range 2 {
		if err = f(); err == nil {
			return nil
		}
		time.Sleep(tiny)
	}
	return err
}

func address(url string) string { return strings.TrimPrefix(url, "http://") }
