package setups

import (
	"context"
	"net/http"

	"github.com/reslint/reslint/runtime/httpx"
	"github.com/reslint/reslint/runtime/retry"
)

func policy4(opts ...retry.Option) *retry.Policy {
	return retry.New(append(opts, retry.Attempts(4), retry.NoBudget(), retry.WithBackoff(retry.Backoff{Base: tiny}))...)
}

func Runtime(url string) error {
	return policy4().Do(context.Background(), func(ctx context.Context) error { return getWith(ctx, http.DefaultClient, url) })
}

func RuntimeNested(url string) error {
	return policy4().Do(context.Background(), func(ctx context.Context) error {
		return policy4().Do(ctx, func(ctx context.Context) error { return getWith(ctx, http.DefaultClient, url) })
	})
}

func RuntimeIndependent(url string) error {
	return policy4(retry.Independent()).Do(context.Background(), func(ctx context.Context) error {
		return policy4().Do(ctx, func(ctx context.Context) error { return getWith(ctx, http.DefaultClient, url) })
	})
}

func RuntimeOverRetryablehttp(url string) error {
	c := retryable(1).StandardClient()
	return policy4().Do(context.Background(), func(ctx context.Context) error { return getWith(ctx, c, url) })
}

func RuntimeClient(url string) error { return check(httpx.NewClient().Get(url)) }

func PostRuntimeClient(url string) error { return post(httpx.NewClient(), url, "") }

func PostRuntimeClientAddingKeys(url string) error {
	return post(httpx.NewClient(httpx.AddIdempotencyKeys()), url, "")
}

func PostRuntimeIfNotRun(url string) error {
	return policy4(retry.If(retry.NotRun)).Do(context.Background(), func(context.Context) error { return post(http.DefaultClient, url, "") })
}

func SilentRuntimeClient(url string) error {
	return check(httpx.NewClient(httpx.Timeout(0), httpx.AttemptTimeout(brief)).Get(url))
}

func SilentRuntimeClientUnlimited(url string) error {
	return check(httpx.NewClient(httpx.Timeout(0), httpx.AttemptTimeout(0)).Get(url))
}
