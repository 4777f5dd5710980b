package usage

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/reslint/reslint/runtime/breaker"
	"github.com/reslint/reslint/runtime/retry"
)

var shared = breaker.New() // want sharedbreaker

func OneBreakerForTwoHosts(ctx context.Context) error {
	return errors.Join(
		shared.Do(ctx, func(ctx context.Context) error { return send(ctx, plain, "GET", "https://stock.example/items") }),
		shared.Do(ctx, func(ctx context.Context) error { return send(ctx, plain, "GET", "https://tax.example/rates") }),
	)
}

func RetryOverSDK(ctx context.Context) error {
	queues := sqs.NewFromConfig(aws.Config{Region: "zone-1"})
	return retry.Do(ctx, func(ctx context.Context) error { // want layeredretry
		_, err := queues.ListQueues(ctx, &sqs.ListQueuesInput{})
		return err
	})
}

func RetriedPost(ctx context.Context) error {
	return retry.Do(ctx, func(ctx context.Context) error { return send(ctx, plain, "POST", "https://pay.example/charges") }) // want nonidempotentretry
}

func BreakerPerCall(ctx context.Context) error {
	b := breaker.New() // want deadbreaker
	return b.Do(ctx, func(ctx context.Context) error { return send(ctx, plain, "GET", "https://stock.example/items") })
}

func RetryWithoutTimeout() error {
	client := &http.Client{} // want notimeout
	return retry.Do(context.Background(), func(ctx context.Context) error { return send(ctx, client, "GET", "https://stock.example/items") })
}

func HandWrittenIgnoringRetryAfter(ctx context.Context) (err error) {
	for n := range 3 { // want blindretry
		if err = send(ctx, plain, "GET", "https://stock.example/items"); !retry.Transient(err) {
			return err
		}
		if err := retry.Sleep(ctx, retry.Jitter(time.Second<<n)); err != nil {
			return err
		}
	}
	return err
}
