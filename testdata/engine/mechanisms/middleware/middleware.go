// Command middleware gives its handlers a deadline from outside, or does not.
package main

import (
	"context"
	"log"
	"net/http"
	"time"

	"example.com/engine/remote"
)

func withDeadline(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 3*time.Second)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func forward(client *http.Client, url string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		req, _ := http.NewRequestWithContext(r.Context(), "GET", url, nil)
		if remote.Check(client.Do(req)) != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	}
}

func main() {
	mux := http.NewServeMux()
	mux.Handle("GET /cart", withDeadline(forward(&http.Client{}, "https://carts.example/mine")))
	mux.Handle("GET /help", forward(&http.Client{}, "https://help.example/topics")) // want notimeout?
	log.Fatal(http.ListenAndServe("localhost:8080", mux))
}
