// Package contexts calls clients with no timeout, under each kind of context.
package contexts

import (
	"context"
	"errors"
	"net/http"
	"os"
	"os/signal"
	"time"

	"example.com/engine/remote"
)

func fetch(ctx context.Context, client *http.Client) error {
	req, err := http.NewRequestWithContext(ctx, "GET", "https://geo.example/regions", nil)
	if err != nil {
		return err
	}
	return remote.Check(client.Do(req))
}

type tenant struct{}

func Derived() error {
	ctx, cancel := context.WithCancel(context.WithValue(context.TODO(), tenant{}, "acme"))
	defer cancel()
	return fetch(ctx, &http.Client{}) // want notimeout
}

func UntilInterrupted() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return fetch(ctx, new(http.Client)) // want notimeout
}

func Detached(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return fetch(context.WithoutCancel(ctx), &http.Client{}) // want notimeout
}

func Handle(w http.ResponseWriter, r *http.Request) {
	if err := fetch(r.Context(), &http.Client{}); err != nil { // want notimeout?
		w.WriteHeader(http.StatusBadGateway)
	}
}

func WithDeadline() error {
	ctx, cancel := context.WithDeadline(context.Background(), time.Now().Add(time.Minute))
	defer cancel()
	return fetch(ctx, &http.Client{})
}

func CallersContext(ctx context.Context) error { return fetch(ctx, &http.Client{}) }

func CallersClient(client *http.Client) error { return fetch(context.Background(), client) }

func Watchdog() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer time.AfterFunc(10*time.Second, cancel).Stop()
	return fetch(ctx, &http.Client{})
}

func WatchdogGoroutine() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		select {
		case <-time.After(10 * time.Second):
			cancel()
		case <-ctx.Done():
		}
	}()
	return fetch(ctx, &http.Client{})
}

func Abandoned() error {
	done := make(chan error, 1)
	go func() { done <- fetch(context.Background(), &http.Client{}) }() // want notimeout?
	select {
	case err := <-done:
		return err
	case <-time.After(10 * time.Second):
		return errors.New("too slow")
	}
}
