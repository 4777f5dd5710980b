package svc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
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

func transient(err error) bool {
	var se *StatusError
	if errors.As(err, &se) {
		return se.Code >= 500
	}
	return err != nil
}

func Bootstrap(u string) ([]byte, error) {
	giveUp := time.After(time.Minute)
	for {
		b, err := get(context.Background(), u)
		if !transient(err) {
			return b, err
		}
		select {
		case <-giveUp:
			return nil, fmt.Errorf("bootstrap: %w", err)
		case <-time.After(time.Second + rand.N(time.Second)):
		}
	}
}
