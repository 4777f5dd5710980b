package svc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"golang.org/x/sync/errgroup"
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

const maxIDs = 10

type lookup struct{ IDs []string }

func (l *lookup) Validate() error {
	if len(l.IDs) == 0 {
		return errors.New("no ids")
	}
	if len(l.IDs) > maxIDs {
		return fmt.Errorf("at most %d ids", maxIDs)
	}
	return nil
}
func Handle(w http.ResponseWriter, r *http.Request) {
	var in lookup
	if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
		http.Error(w, err.Error(), 400)
		return
	}
	if err := in.Validate(); err != nil {
		http.Error(w, err.Error(), 400)
		return
	}
	out := make([]json.RawMessage, len(in.IDs))
	g, ctx := errgroup.WithContext(r.Context())
	for i, id := range in.IDs {
		g.Go(func() (err error) {
			out[i], err = get(ctx, "https://items.example/"+id)
			return err
		})
	}
	if err := g.Wait(); err != nil {
		http.Error(w, err.Error(), 502)
		return
	}
	json.NewEncoder(w).Encode(out)
}
