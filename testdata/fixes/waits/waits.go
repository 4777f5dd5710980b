// Package waits has retries whose waits are the same in every process.
package waits

import (
	"context"
	"os"
	"time"

	"example.com/fixes/api"
	"github.com/avast/retry-go/v4"
	"github.com/buildkite/roko"
	"github.com/cenkalti/backoff/v4"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/hashicorp/go-retryablehttp"
	goretry "github.com/sethvargo/go-retry"
)

func Sleep() error {
	var err error
	for range 3 {
		if err = api.Read(); err == nil {
			break
		}
		time.Sleep(2 * time.Second)
	}
	return err
}

func idle(d time.Duration) { <-time.After(d) }

func Helper() error {
	var err error
	idle(time.Second) // warm-up, which must stay as it is
	for n := range 3 {
		if err = api.Read(); err == nil {
			break
		}
		idle(time.Second << n)
	}
	return err
}

func NoWait() error {
	var err error
	for i := 0; i < 4; i++ {
		if err = api.Read(); err == nil {
			return nil
		}
	}
	return err
}

func Avast() error {
	return retry.Do(api.Read, retry.Attempts(3), retry.Delay(time.Second), retry.DelayType(retry.FixedDelay))
}

func Constant() error {
	return backoff.Retry(api.Read, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 3))
}

func Unrandomised() error {
	policy := backoff.NewExponentialBackOff()
	policy.RandomizationFactor = 0
	return backoff.Retry(api.Read, backoff.WithMaxRetries(policy, 3))
}

func Zero() error {
	return backoff.Retry(api.Read, backoff.WithMaxRetries(&backoff.ZeroBackOff{}, 3))
}

func Retryable() error {
	client := retryablehttp.NewClient()
	client.HTTPClient.Timeout = time.Minute
	return api.Check(client.Get(os.Getenv("ORDERS")))
}

func Sethvargo() error {
	return goretry.Do(context.Background(), goretry.WithMaxRetries(4, goretry.NewConstant(time.Second)), func(context.Context) error {
		return goretry.RetryableError(api.Read())
	})
}

func Roko() error {
	return roko.NewRetrier(
		roko.WithMaxAttempts(3),
		roko.WithStrategy(roko.Constant(time.Second)),
	).Do(func(*roko.Retrier) error { return api.Read() })
}

func Eapache() error {
	r := retrier.New(retrier.ConstantBackoff(3, time.Second), nil)
	return r.Run(api.Read)
}

func Failsafe() error {
	return failsafe.With(retrypolicy.NewBuilder[any]().WithDelay(time.Second).Build()).Run(api.Read)
}

func FailsafeNoWait() error {
	return failsafe.With(retrypolicy.NewBuilder[any]().Build()).Run(api.Read)
}
