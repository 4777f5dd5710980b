package relay

import (
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"time"
)

type Handler struct {
	upstream string
	hc       *http.Client
}

func New(upstream string) http.Handler {
	return &Handler{upstream: upstream, hc: &http.Client{Timeout: 10 * time.Second}}
}

func (h *Handler) forward(ctx context.Context, path string, body io.Reader) (int, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPut, h.upstream+path, body)
	if err != nil {
		return 0, err
	}
	resp, err := h.hc.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	return resp.StatusCode, nil
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	in := http.MaxBytesReader(w, r.Body, 1<<20)
	tries := 0
send:
	code, err := h.forward(r.Context(), r.URL.Path, in)
	if err == nil && code < 500 {
		w.WriteHeader(code)
		return
	}
	if tries++; tries < 3 {
		select {
		case <-time.After(rand.N(400 * time.Millisecond)):
			goto send
		case <-r.Context().Done():
		}
	}
	w.WriteHeader(http.StatusBadGateway)
}
