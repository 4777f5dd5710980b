// Package service holds what the three programs share.
package service

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"time"
)

// Serve prints the address that it listens on, and serves the default mux.
func Serve(address string) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}

var client = &http.Client{Timeout: 30 * time.Second}

// Get returns the status of a URL, which is 503 if there is no reply.
func Get(ctx context.Context, url string) int {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return http.StatusBadRequest
	}
	resp, err := client.Do(req)
	if err != nil {
		return http.StatusServiceUnavailable
	}
	_ = resp.Body.Close()
	return resp.StatusCode
}

// Pause waits after an attempt, and reports whether the caller is still there.
func Pause(ctx context.Context, attempt int) bool {
	select {
	case <-time.After(rand.N(time.Millisecond << attempt)):
		return true
	case <-ctx.Done():
		return false
	}
}
