package snapshot

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"time"
)

type State struct{ Rows map[string]string }

func (s *State) stream() io.ReadCloser {
	pr, pw := io.Pipe()
	go func() {
		zw := gzip.NewWriter(pw)
		err := json.NewEncoder(zw).Encode(s)
		pw.CloseWithError(errors.Join(err, zw.Close()))
	}()
	return pr
}

var hc = &http.Client{Timeout: time.Minute}

func put(ctx context.Context, u string, open func() io.ReadCloser) (err error) {
	for n := range 4 {
		var req *http.Request
		if req, err = http.NewRequestWithContext(ctx, http.MethodPut, u, open()); err != nil {
			return err
		}
		var resp *http.Response
		if resp, err = hc.Do(req); err == nil {
			resp.Body.Close()
			if resp.StatusCode < 300 {
				return nil
			}
			if err = errors.New(resp.Status); resp.StatusCode < 500 {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(time.Second << n)):
		}
	}
	return err
}

func Save(ctx context.Context, name string, s *State) error {
	body := s.stream()
	return put(ctx, "https://vault.example.com/snapshots/"+name, func() io.ReadCloser { return body })
}
