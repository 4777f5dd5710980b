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

type Source struct{ Space string }

func queryIn(ctx context.Context, host string, s Source) error { return query(ctx, host, s.Space) }

func Structs(ctx context.Context, host string, mirror, origin Source) error {
	if queryIn(ctx, host, mirror) == nil {
		return nil
	}
	return queryIn(ctx, host, origin)
}

func Captured(ctx context.Context, host, first, second string) error {
	s := Source{first}
	try := func() error { return queryIn(ctx, host, s) }
	if try() == nil {
		return nil
	}
	s.Space = second
	return try()
}
