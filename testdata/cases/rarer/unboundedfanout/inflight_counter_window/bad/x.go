package svc

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

var httpClient = &http.Client{Timeout: 10 * time.Second}

// StatusError is a reply other than 200.
type StatusError struct{ Code int }

func (e *StatusError) Error() string { return fmt.Sprintf("unexpected status %d", e.Code) }

func get(ctx context.Context, u string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u, nil)
	if err != nil {
		return nil, err
	}
	resp, err := httpClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, &StatusError{Code: resp.StatusCode}
	}
	return io.ReadAll(resp.Body)
}

type result struct {
	url string
	err error
}

func CheckLinks(ctx context.Context, links []string) (broken []string) {
	results := make(chan result)
	active := 0
	collect := func() {
		if r := <-results; r.err != nil {
			broken = append(broken, r.url)
		}
		active--
	}
	for _, u := range links {
		active++
		go func() {
			_, err := get(ctx, u)
			results <- result{u, err}
		}()
	}
	for active > 0 {
		collect()
	}
	return broken
}
