package breaker_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/reslint/reslint/runtime/breaker"
)

func Example() {
	payments := breaker.New(breaker.MinCalls(2), breaker.OnChange(func(c breaker.Change) {
		fmt.Println(c.From, "->", c.To)
	}))
	for i := 0; i < 3; i++ {
		fmt.Println(payments.Do(context.Background(), func(context.Context) error { return errors.New("no answer") }))
	}
	// Output:
	// no answer
	// closed -> open
	// no answer
	// breaker: open
}

func ExampleGroup() {
	shards := breaker.NewGroup()
	shards.Get("eu").Trip()
	for _, shard := range []string{"eu", "us"} {
		fmt.Println(shard, shards.Do(context.Background(), shard, func(context.Context) error { return nil }))
	}
	// Output:
	// eu breaker: open
	// us <nil>
}
