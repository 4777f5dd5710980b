package retry_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/reslint/reslint/runtime/retry"
)

func ExampleValue() {
	attempts := 0
	price, err := retry.Value(context.Background(), func(context.Context) (int, error) {
		if attempts++; attempts == 1 {
			return 0, io.ErrUnexpectedEOF
		}
		return 42, nil
	})
	fmt.Println(price, err, attempts)
	// Output: 42 <nil> 2
}

func ExamplePermanent() {
	errNoAccount := errors.New("no such account")
	err := retry.Do(context.Background(), func(context.Context) error {
		fmt.Println("asking")
		return retry.Permanent(errNoAccount)
	})
	fmt.Println(errors.Is(err, errNoAccount))
	// Output:
	// asking
	// true
}

func ExampleNew() {
	inventory := retry.New(
		retry.Attempts(4),
		retry.AttemptTimeout(time.Second),
		retry.WithBackoff(retry.Backoff{Base: time.Millisecond, Cap: time.Second}),
	)
	fmt.Println(inventory.Do(context.Background(), func(context.Context) error { return io.ErrUnexpectedEOF }))
	// Output: retry: stopped after attempt 4 (no attempts left): unexpected EOF
}

// The helpers fit into a loop that is already there.
func ExampleJitter() {
	ctx := context.Background()
	send := func() error { fmt.Println("sending"); return io.ErrUnexpectedEOF }
	for attempt := 1; ; attempt++ {
		err := send()
		if attempt == 2 || !retry.Transient(err) || retry.Sleep(ctx, retry.Jitter(time.Millisecond<<attempt)) != nil {
			fmt.Println(err)
			return
		}
	}
	// Output:
	// sending
	// sending
	// unexpected EOF
}
