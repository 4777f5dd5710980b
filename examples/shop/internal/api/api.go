// Package api calls JSON services.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
)

// StatusError is a reply other than 200.
type StatusError struct{ Code int }

func (e *StatusError) Error() string { return http.StatusText(e.Code) }

// Transient reports whether a failure may pass.
func Transient(err error) bool {
	var status *StatusError
	return !errors.As(err, &status) || status.Code >= 500
}

// Get decodes the document at a URL.
func Get(ctx context.Context, client *http.Client, url string, into any) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	return Send(client, req, into)
}

// Send decodes the reply to a request.
func Send(client *http.Client, req *http.Request, into any) error {
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode != http.StatusOK {
		return &StatusError{resp.StatusCode}
	}
	return json.NewDecoder(resp.Body).Decode(into)
}
