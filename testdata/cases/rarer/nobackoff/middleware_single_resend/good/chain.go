package chain

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"
)

type Doer func(*http.Request) (*http.Response, error)

type Middleware func(Doer) Doer

func Build(d Doer, mws ...Middleware) Doer {
	for _, mw := range slices.Backward(mws) {
		d = mw(d)
	}
	return d
}

func userAgent(ua string) Middleware {
	return func(next Doer) Doer {
		return func(r *http.Request) (*http.Response, error) {
			r.Header.Set("User-Agent", ua)
			return next(r)
		}
	}
}

func resend(extra int) Middleware {
	return func(next Doer) Doer {
		return func(r *http.Request) (*http.Response, error) {
			resp, err := next(r)
			for left := extra; err != nil && left > 0; left-- {
				resp, err = next(r)
			}
			return resp, err
		}
	}
}

var send = Build((&http.Client{Timeout: 4 * time.Second}).Do, userAgent("tiles/2"), resend(1))

func Tile(ctx context.Context, z, x, y int) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, "GET", fmt.Sprintf("https://tiles.example.com/%d/%d/%d.png", z, x, y), nil)
	if err != nil {
		return nil, err
	}
	resp, err := send(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}
