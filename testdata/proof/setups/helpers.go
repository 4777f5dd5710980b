package setups

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	avast "github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/failsafe-go/failsafe-go/timeout"
	"github.com/go-kit/kit/sd"
	"github.com/go-kit/kit/sd/lb"
	"github.com/googleapis/gax-go/v2"
	dskit "github.com/grafana/dskit/backoff"
	"github.com/hashicorp/go-multierror"
	pkgerrors "github.com/pkg/errors"
	sethvargo "github.com/sethvargo/go-retry"
	"github.com/sony/gobreaker/v2"
	"k8s.io/apimachinery/pkg/util/wait"
)

func hopeless(err error) bool {
	var status *statusError
	return errors.As(err, &status) && status.code < 500
}

func Plain(url string) error { return get(url) }

func BackoffV4(url string) error {
	return backoff.Retry(func() error { return get(url) }, backoff.WithMaxRetries(backoff.NewConstantBackOff(tiny), 4))
}

func BackoffV4Permanent(url string) error {
	policy := backoff.NewExponentialBackOff(backoff.WithInitialInterval(tiny))
	return backoff.Retry(func() error {
		err := get(url)
		if hopeless(err) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.WithMaxRetries(policy, 2))
}

func BackoffV5(url string) error {
	_, err := backoff5.Retry(context.Background(), func() (int, error) { return 0, get(url) },
		backoff5.WithMaxTries(4), backoff5.WithBackOff(backoff5.NewConstantBackOff(tiny)))
	return err
}

func AvastDefault(url string) error {
	return avast.Do(func() error { return get(url) }, avast.MaxDelay(tiny))
}

func AvastThroughPkgErrors(url string) error {
	return avast.Do(func() error { return pkgerrors.Wrap(get(url), "fetch") },
		avast.Attempts(3), avast.MaxDelay(tiny), avast.RetryIf(func(err error) bool { return !hopeless(err) }))
}

func LoopThroughMultierror(url string) (err error) {
	for range 3 {
		if err = multierror.Append(nil, get(url)).ErrorOrNil(); err == nil || hopeless(err) {
			break
		}
		time.Sleep(tiny)
	}
	return err
}

func Sethvargo(url string) error {
	return sethvargo.Do(context.Background(), sethvargo.WithMaxRetries(3, sethvargo.NewConstant(tiny)), func(context.Context) error {
		err := get(url)
		if hopeless(err) {
			return err
		}
		return sethvargo.RetryableError(err)
	})
}

func Eapache(url string) error {
	return retrier.New(retrier.ConstantBackoff(3, tiny), nil).Run(func() error { return get(url) })
}

func EapacheList(url string) error {
	return retrier.New([]time.Duration{tiny, 2 * tiny}, retrier.BlacklistClassifier{context.Canceled}).Run(func() error { return get(url) })
}

func BackoffOverBackoff(url string) error {
	return backoff.Retry(func() error {
		return backoff.Retry(func() error { return get(url) }, backoff.WithMaxRetries(backoff.NewConstantBackOff(tiny), 4))
	}, backoff.WithMaxRetries(backoff.NewConstantBackOff(tiny), 2))
}

func FailsafeDefault(url string) error {
	return failsafe.With(retrypolicy.NewWithDefaults[any]()).Run(func() error { return get(url) })
}

func FailsafeAbort(url string) error {
	policy := retrypolicy.NewBuilder[any]().WithMaxAttempts(5).WithBackoff(tiny, 2*tiny).
		AbortIf(func(_ any, err error) bool { return hopeless(err) }).Build()
	return failsafe.With(policy).Run(func() error { return get(url) })
}

func KubernetesBackoff(url string) error {
	return wait.ExponentialBackoff(wait.Backoff{Duration: tiny, Factor: 2, Steps: 4}, func() (bool, error) { return get(url) == nil, nil })
}

func KubernetesBackoffCutByCap(url string) error {
	b := wait.Backoff{Duration: tiny, Factor: 2, Steps: 10, Cap: 5 * tiny}
	return wait.ExponentialBackoff(b, func() (bool, error) { return get(url) == nil, nil })
}

func GoKit(url string) error {
	balancer := lb.NewRoundRobin(sd.FixedEndpointer{func(context.Context, any) (any, error) { return nil, get(url) }})
	_, err := lb.Retry(4, time.Minute, balancer)(context.Background(), nil)
	return err
}

func Dskit(url string) error {
	b := dskit.New(context.Background(), dskit.Config{MinBackoff: tiny, MaxBackoff: 4 * tiny, MaxRetries: 3})
	for b.Ongoing() {
		if get(url) == nil {
			return nil
		}
		b.Wait()
	}
	return b.Err()
}

func Gax(url string) error {
	retries := 0
	return gax.Invoke(context.Background(), func(context.Context, gax.CallSettings) error { return get(url) }, gax.WithRetry(func() gax.Retryer {
		return gax.OnErrorFunc(gax.Backoff{Initial: tiny, Max: tiny}, func(error) bool { retries++; return retries < 3 })
	}))
}

func LoopOverGobreaker(url string) error {
	cb := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{})
	return twice(func() error {
		_, err := cb.Execute(func() (int, error) { return 0, get(url) })
		return err
	})
}

func LoopOverHystrixFallback(url string) error {
	hystrix.ConfigureCommand(url, hystrix.CommandConfig{Timeout: 60_000})
	return twice(func() error {
		return hystrix.Do(url, func() error { return get(url) }, func(error) error { return nil })
	})
}

func PostUnderBackoff(url string) error {
	return backoff.Retry(func() error { return post(http.DefaultClient, url, "") }, backoff.WithMaxRetries(&backoff.ZeroBackOff{}, 2))
}

func SilentFailsafeTimeout(url string) error {
	return failsafe.With(timeout.New[any](brief)).RunWithExecution(func(e failsafe.Execution[any]) error {
		return getWith(e.Context(), http.DefaultClient, url)
	})
}

func SilentFailsafeTimeoutIgnored(url string) error {
	return failsafe.With(timeout.New[any](brief)).Run(func() error { return get(url) })
}
