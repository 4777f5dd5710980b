// Package resends has POSTs that a retry can run twice.
package resends

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"time"

	"example.com/fixes/api"
	"github.com/avast/retry-go/v4"
	"github.com/buildkite/roko"
	"github.com/cenkalti/backoff/v4"
	"github.com/go-resty/resty/v2"
	"github.com/google/uuid"
	"github.com/hashicorp/go-retryablehttp"
)

func FreshKey() error {
	return backoff.Retry(func() error {
		req, err := http.NewRequest(http.MethodPost, os.Getenv("ORDERS")+"/charges", strings.NewReader("5 euros"))
		if err != nil {
			return err
		}
		req.Header.Set("Idempotency-Key", uuid.NewString())
		return api.Check(api.Client.Do(req))
	}, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
}

func Loop() error {
	var err error
	for range 3 {
		if err = api.Charge(); err == nil {
			return nil
		}
		time.Sleep(rand.N(time.Second))
	}
	return fmt.Errorf("charge: %w", err)
}

func Branches() error {
	var last error
	for range 3 {
		resp, err := api.Client.Post(os.Getenv("ORDERS")+"/charges", "text/plain", nil)
		if err != nil {
			last = err
			time.Sleep(rand.N(time.Second))
			continue
		}
		resp.Body.Close()
		if resp.StatusCode >= 500 {
			last = errors.New(resp.Status)
			time.Sleep(rand.N(time.Second))
			continue
		}
		return nil
	}
	return last
}

func KeptLate() error {
	var last error
	for range 3 {
		if err := api.Charge(); err != nil {
			time.Sleep(rand.N(time.Second))
			last = err
			continue
		}
		return nil
	}
	return last
}

func Endless() error {
	deadline := time.Now().Add(10 * time.Second)
	for {
		err := api.Charge()
		if err == nil {
			break
		}
		if time.Now().After(deadline) {
			return err
		}
		time.Sleep(time.Second + rand.N(time.Second))
	}
	return nil
}

func once(method, path string) error {
	req, err := http.NewRequest(method, os.Getenv("ORDERS")+path, nil)
	if err != nil {
		return err
	}
	return api.Check(api.Client.Do(req))
}

func call(method, path string) error {
	for n := 1; ; n++ {
		err := once(method, path)
		if err == nil || n == 3 {
			return err
		}
		time.Sleep(rand.N(time.Second))
	}
}

func SharedLoop() error {
	return errors.Join(call(http.MethodGet, "/stock"), call(http.MethodPost, "/charges"))
}

func Backoff() error {
	return backoff.Retry(func() error { return api.Charge() }, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
}

func Avast() error {
	return retry.Do(func() error {
		resp, err := api.Client.Post(os.Getenv("ORDERS")+"/charges", "text/plain", nil)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		if resp.StatusCode >= 500 {
			return errors.New(resp.Status)
		}
		return nil
	}, retry.Attempts(3))
}

func Roko() error {
	r := roko.NewRetrier(roko.WithMaxAttempts(3), roko.WithStrategy(roko.Constant(time.Second)), roko.WithJitter())
	return r.Do(func(r *roko.Retrier) error {
		err := api.Charge()
		return err
	})
}

func SharedRetryable() error {
	client := retryablehttp.NewClient()
	client.HTTPClient.Timeout = time.Minute
	client.Backoff = retryablehttp.LinearJitterBackoff
	return errors.Join(
		api.Check(client.Get(os.Getenv("ORDERS")+"/stock")),
		api.Check(client.Post(os.Getenv("ORDERS")+"/charges", "text/plain", nil)),
	)
}

func SharedResty() error {
	client := resty.New().SetTimeout(time.Minute).SetRetryCount(2)
	_, stockErr := client.R().Get(os.Getenv("ORDERS") + "/stock")
	_, chargeErr := client.R().Post(os.Getenv("ORDERS") + "/charges")
	return errors.Join(stockErr, chargeErr)
}
