package outoftime

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/engine/remote"
)

func get(ctx context.Context, url string) (err error) {
	for range 11 {
		if err = remote.GetContext(ctx, url); err == nil || remote.Sleep(ctx, time.Second+rand.N(time.Second)) != nil {
			break
		}
	}
	return err
}

// The deadline passes before the inner layer gives up, so the outer never has a turn.
func Get(url string) {
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Second)
	defer cancel()
	for range 3 {
		if get(ctx, url) == nil || remote.Sleep(ctx, rand.N(time.Second)) != nil {
			return
		}
	}
}
