package transportdeadline

import (
	"context"
	"net/http"
	"time"
)

type T struct{ next http.RoundTripper }

func (t T) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	return t.next.RoundTrip(r.WithContext(ctx))
}

func Run() {
	(&http.Client{Transport: T{http.DefaultTransport}}).Get("https://a.example")
}
