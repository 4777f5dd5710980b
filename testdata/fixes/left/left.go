// Package left has faults with no safe fix.
package left

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"example.com/fixes/api"
	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/go-resty/resty/v2"
)

// A timeout would cut the download off, and the transport is not ours to change.
func Wrapped() error {
	client := &http.Client{Transport: logging{http.DefaultTransport}}
	resp, err := client.Get(os.Getenv("ORDERS"))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.Copy(os.Stdout, resp.Body)
	return err
}

type logging struct{ http.RoundTripper }

// So would resty's.
func Saved() error {
	_, err := resty.New().R().SetOutput("backup.tar").Get(os.Getenv("ORDERS"))
	return err
}

// Goroutines can share the constant policy, but not one that has state.
var shared = backoff.NewConstantBackOff(time.Second)

func SharedPolicy() error { return backoff.Retry(api.Read, backoff.WithMaxRetries(shared, 3)) }

// A predicate of the user's would override the mark that stops the retry.
func Predicate() error {
	return retry.Do(func() error { return api.Charge() }, retry.RetryIf(func(error) bool { return true }))
}

// With a limit, the goroutines would wait for a reader that waits for them.
func Collected() error {
	var list []string
	if err := json.NewDecoder(os.Stdin).Decode(&list); err != nil {
		return err
	}
	results := make(chan error)
	var done sync.WaitGroup
	for _, item := range list {
		done.Go(func() { results <- api.Check(api.Client.Get(os.Getenv("ORDERS") + "/" + item)) })
	}
	var err error
	for range list {
		err = errors.Join(err, <-results)
	}
	done.Wait()
	return err
}
