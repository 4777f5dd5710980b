// The rest of a function is judged even if a test before it seems never to pass.
package main

import (
	"context"
	"net/http"
	"time"

	"example.com/engine/remote"
)

type server struct {
	tenants map[string]bool
	limit   time.Duration
}

func (s *server) handle(_ http.ResponseWriter, r *http.Request) {
	if remote.GetContext(r.Context(), "http://auth.test") != nil || !s.tenants[r.Host] {
		return
	}
	_ = remote.GetContext(context.Background(), "http://orders.test") // want lostdeadline
}

// A call that is the alternative to another is left alone.
func (s *server) warm() {
	if s.limit > 0 {
		get(&http.Client{Timeout: s.limit})
		return
	}
	get(&http.Client{})
}

func get(c *http.Client) { _ = remote.Check(c.Get("http://cache.test")) }

func main() {
	s := &server{tenants: map[string]bool{}, limit: time.Second}
	s.warm()
	http.HandleFunc("/", s.handle)
}
