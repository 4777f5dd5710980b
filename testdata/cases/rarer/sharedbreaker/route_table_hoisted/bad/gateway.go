package gateway

import (
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/sony/gobreaker"
)

var routes = []struct{ prefix, upstream string }{
	{"/users/", "http://users.example"},
	{"/billing/", "http://billing.example"},
	{"/search/", "http://search.example"},
}

var hc = &http.Client{Timeout: 5 * time.Second}

func forward(cb *gobreaker.CircuitBreaker, upstream string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		out, err := cb.Execute(func() (any, error) {
			req, err := http.NewRequestWithContext(r.Context(), http.MethodGet, upstream+r.URL.Path, nil)
			if err != nil {
				return nil, err
			}
			resp, err := hc.Do(req)
			if err != nil {
				return nil, err
			}
			defer resp.Body.Close()
			if resp.StatusCode >= 500 {
				return nil, errors.New(resp.Status)
			}
			return io.ReadAll(resp.Body)
		})
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		w.Write(out.([]byte))
	}
}

func Mux() *http.ServeMux {
	mux := http.NewServeMux()
	st := gobreaker.Settings{Name: "upstream", Timeout: 20 * time.Second}
	cb := gobreaker.NewCircuitBreaker(st)
	for _, rt := range routes {
		mux.Handle(rt.prefix, forward(cb, rt.upstream))
	}
	return mux
}
