// Package web has what the idioms share.
package web

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"
)

var Client = &http.Client{Timeout: time.Second}

func Nap() { time.Sleep(rand.N(100 * time.Millisecond)) } // want lostdeadline?

type statusError int

func (statusError) Error() string { return "failing status" }

func Transient(err error) bool {
	var status statusError
	return err != nil && (!errors.As(err, &status) || status >= 500)
}

func Get(url string) error { return check(Client.Get(url)) }

func GetContext(ctx context.Context, url string) error {
	req, _ := http.NewRequestWithContext(ctx, "GET", url, nil)
	return check(Client.Do(req))
}

func check(resp *http.Response, err error) error {
	if err == nil && resp.StatusCode >= 400 {
		return statusError(resp.StatusCode)
	}
	return err
}
