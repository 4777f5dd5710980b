// Package usage uses reslint's runtime. A comment "want RULE" marks each line that
// must be reported; no other may be, even as strict.
package usage

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/reslint/reslint/runtime/breaker"
	"github.com/reslint/reslint/runtime/bulkhead"
	"github.com/reslint/reslint/runtime/httpx"
	"github.com/reslint/reslint/runtime/retry"
)

var (
	guarded  = httpx.NewClient()
	plain    = &http.Client{Timeout: 5 * time.Second}
	payments = breaker.New(breaker.Name("payments"))
	perHost  = breaker.NewGroup()
	slots    = bulkhead.New(32)
)

func send(ctx context.Context, client *http.Client, method, url string) error {
	req, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader("{}"))
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer func() { _ = resp.Body.Close() }()
	return httpx.Check(resp)
}

func OneClientForTwoHosts() error {
	ctx := context.Background()
	return errors.Join(send(ctx, guarded, "GET", "https://stock.example/items"), send(ctx, guarded, "POST", "https://pay.example/charges"))
}

func Composed(ctx context.Context) error {
	return retry.Do(ctx, func(ctx context.Context) error {
		return payments.Do(ctx, func(ctx context.Context) error {
			return slots.Do(ctx, func(ctx context.Context) error { return send(ctx, plain, "GET", "https://pay.example/charges") })
		})
	})
}

func RetryOverOwnClient(ctx context.Context) error {
	return retry.Do(ctx, func(ctx context.Context) error { return send(ctx, guarded, "GET", "https://stock.example/items") })
}

func NestedWithWrapping(ctx context.Context) (int, error) {
	return retry.Value(ctx, func(ctx context.Context) (int, error) {
		err := retry.Do(ctx, func(ctx context.Context) error { return send(ctx, plain, "GET", "https://stock.example/items") })
		if err != nil {
			return 0, fmt.Errorf("stock: %w", err)
		}
		return 1, nil
	})
}

func AttemptTimeoutOnly() error {
	return retry.Do(context.Background(), func(ctx context.Context) error {
		return send(ctx, http.DefaultClient, "GET", "https://stock.example/items")
	}, retry.AttemptTimeout(time.Second))
}

func PostIfNotRun(ctx context.Context) error {
	return retry.Do(ctx, func(ctx context.Context) error { return send(ctx, plain, "POST", "https://pay.example/charges") }, retry.If(retry.NotRun))
}

func BreakerPerSubscriber(ctx context.Context, urls []string) {
	var wg sync.WaitGroup
	for _, url := range urls {
		wg.Go(func() {
			_ = slots.Do(ctx, func(ctx context.Context) error {
				return perHost.Do(ctx, url, func(ctx context.Context) error { return send(ctx, plain, "POST", url) })
			})
		})
	}
	wg.Wait()
}

func OwnClientPerSubscriber(ctx context.Context, urls []string) {
	for _, url := range urls {
		_ = send(ctx, guarded, "POST", url)
	}
}
