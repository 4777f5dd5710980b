package main

import (
	"context"
	"net/http"
	"time"
)

func start(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	go http.DefaultClient.Do(req) // want notimeout
	return err
}

// The timer starts the job. It does not give up on it.
func main() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Minute):
			_ = start(ctx, "http://jobs.test")
		}
	}
}
