// Package remote has calls and waits with no fault of their own.
package remote

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"
)

// Client has a timeout.
var Client = &http.Client{Timeout: 5 * time.Second}

// Get fails on a network error or a 5xx, and on nothing that is permanent.
func Get(url string) error { return Check(Client.Get(url)) }

// GetContext is Get with a context.
func GetContext(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	return Send(req)
}

// Send is Get for any request.
func Send(req *http.Request) error { return Check(Client.Do(req)) }

// Check closes a reply, and turns a 5xx into an error.
func Check(resp *http.Response, err error) error {
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return errors.New(resp.Status)
	}
	return nil
}

// Pause waits after the nth attempt, with jitter and a cap.
func Pause(n int) { time.Sleep(rand.N(100 * time.Millisecond << min(n, 3))) }

// Sleep waits, unless the context ends.
func Sleep(ctx context.Context, d time.Duration) error {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
