// Package layers has four attempts around three.
package layers

import (
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"example.com/fixes/api"
	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/hashicorp/go-retryablehttp"
)

func OverClient() error {
	client := retryablehttp.NewClient()
	client.RetryMax = 2
	client.HTTPClient.Timeout = time.Minute
	client.Backoff = retryablehttp.LinearJitterBackoff
	return backoff.Retry(func() error {
		return api.Check(client.Get(os.Getenv("ORDERS")))
	}, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
}

func OverLibrary() error {
	var err error
	for range 4 {
		if err = retry.Do(api.Read, retry.Attempts(3)); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second))
	}
	return err
}

func patient() (err error) {
	for range 3 {
		if err = api.Read(); err == nil {
			return nil
		}
		time.Sleep(rand.N(time.Second))
	}
	return fmt.Errorf("stock: %w", err)
}

func OverLoop() error {
	return retry.Do(func() error { return patient() }, retry.Attempts(4))
}

func LoopOverLoop() error {
	for n := 1; ; n++ {
		err := patient()
		if err == nil || n == 4 {
			return err
		}
		time.Sleep(rand.N(time.Second))
	}
}
