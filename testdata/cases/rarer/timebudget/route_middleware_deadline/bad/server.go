package server

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"
)

func deadline(d time.Duration, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), d)
		defer cancel()
		next(w, r.WithContext(ctx))
	}
}

type api struct{ db *sql.DB }

func (a api) once(ctx context.Context, id string) (n int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	err = a.db.QueryRowContext(ctx, "SELECT cents FROM balances WHERE id = $1", id).Scan(&n)
	return n, err
}

func (a api) balance(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	for range 3 {
		n, err := a.once(ctx, r.PathValue("id"))
		if err == nil {
			fmt.Fprintln(w, n)
			return
		}
		select {
		case <-ctx.Done():
			w.WriteHeader(http.StatusGatewayTimeout)
			return
		case <-time.After(rand.N(100 * time.Millisecond)):
		}
	}
	w.WriteHeader(http.StatusBadGateway)
}

func (a api) health(w http.ResponseWriter, r *http.Request) {
	if a.db.PingContext(r.Context()) != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

func Routes(db *sql.DB) *http.ServeMux {
	a, mux := api{db}, http.NewServeMux()
	mux.Handle("GET /health", deadline(time.Second, a.health))
	mux.Handle("GET /balance/{id}", deadline(2*time.Second, a.balance))
	return mux
}
