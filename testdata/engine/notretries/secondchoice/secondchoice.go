package secondchoice

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/engine/remote"
)

func query(ctx context.Context, host, space string) (err error) {
	for range 3 {
		if err = remote.GetContext(ctx, host); err == nil || remote.Sleep(ctx, rand.N(time.Second)) != nil {
			break
		}
	}
	return err
}

func Params(ctx context.Context, host, first, second string) error {
	if query(ctx, host, first) == nil {
		return nil
	}
	return query(ctx, host, second)
}
