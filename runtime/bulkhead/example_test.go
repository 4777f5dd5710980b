package bulkhead_test

import (
	"context"
	"fmt"

	"github.com/reslint/reslint/runtime/bulkhead"
)

func Example() {
	reports := bulkhead.New(1, bulkhead.MaxWaiters(0))
	err := reports.Do(context.Background(), func(ctx context.Context) error {
		// The only slot is taken, so a second call is shed.
		return reports.Do(ctx, func(context.Context) error { return nil })
	})
	fmt.Println(err)
	// Output: bulkhead: full
}

func ExampleQueue() {
	ctx := context.Background()
	samples := bulkhead.NewQueue(2, bulkhead.DropOldest, func(n int) { fmt.Println("dropped", n) })
	for n := 1; n <= 3; n++ {
		if err := samples.Put(ctx, n); err != nil {
			fmt.Println(err)
		}
	}
	samples.Close()
	for n, err := samples.Get(ctx); err == nil; n, err = samples.Get(ctx) {
		fmt.Println("got", n)
	}
	// Output:
	// dropped 1
	// got 2
	// got 3
}
