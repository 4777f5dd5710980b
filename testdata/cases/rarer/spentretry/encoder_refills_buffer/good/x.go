package svc

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	backoff5 "github.com/cenkalti/backoff/v5"
	"net/http"
	"sync"
	"time"
)

type Settings struct{ Theme, Locale string }
type Client struct {
	URL string
	hc  *http.Client
}

func New(u string) *Client { return &Client{u, &http.Client{Timeout: 5 * time.Second}} }

var pool = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func encode(buf *bytes.Buffer, v any) error {
	buf.Reset()
	return json.NewEncoder(buf).Encode(v)
}
func (c *Client) Save(ctx context.Context, s Settings) error {
	buf := pool.Get().(*bytes.Buffer)
	defer pool.Put(buf)
	_, err := backoff5.Retry(ctx, func() (int, error) {
		if err := encode(buf, s); err != nil {
			return 0, backoff5.Permanent(err)
		}
		req, err := http.NewRequestWithContext(ctx, http.MethodPut, c.URL, buf)
		if err != nil {
			return 0, backoff5.Permanent(err)
		}
		resp, err := c.hc.Do(req)
		if err != nil {
			return 0, err
		}
		defer resp.Body.Close()
		switch {
		case resp.StatusCode >= 500:
			return 0, errors.New(resp.Status)
		case resp.StatusCode >= 400:
			return 0, backoff5.Permanent(errors.New(resp.Status))
		}
		return resp.StatusCode, nil
	}, backoff5.WithMaxTries(4))
	return err
}
