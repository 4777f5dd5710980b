// Package transport retries in a RoundTripper, and again above the client.
package transport

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	"example.com/engine/remote"
)

type redial struct {
	next  http.RoundTripper
	extra int
}

func (r *redial) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := r.next.RoundTrip(req)
	for n := 0; err != nil && n < r.extra; n++ {
		remote.Pause(n)
		resp, err = r.next.RoundTrip(req)
	}
	return resp, err
}

var client = &http.Client{Timeout: time.Minute, Transport: &redial{http.DefaultTransport, 2}}

func SameFailures() (err error) {
	for n := range 4 { // want layeredretry `4 x 3 = 12`
		if err = remote.Check(client.Get("https://maps.example/tiles")); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func OtherFailures() error {
	for n := range 4 {
		resp, err := client.Get("https://maps.example/routes")
		if err != nil || resp.StatusCode != http.StatusServiceUnavailable {
			return remote.Check(resp, err)
		}
		resp.Body.Close()
		remote.Pause(n)
	}
	return errors.New("unavailable")
}

func Database(ctx context.Context, db *sql.DB) (err error) {
	for n := range 3 {
		if err = db.PingContext(ctx); err == nil || remote.Sleep(ctx, rand.N(time.Second<<n)) != nil {
			break
		}
	}
	return err
}
