package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/jpillora/backoff"
	"github.com/redis/go-redis/v9"
)

type settings struct {
	addr          string
	driverRetries int
	attempts      float64
}

func defaults() settings {
	// The session store retries by itself, so the driver should not.
	return settings{addr: "sessions.example:6379", driverRetries: -1, attempts: 4}
}

func (s settings) options() *redis.Options {
	return &redis.Options{Addr: s.addr, MaxRetries: s.driverRetries, DialerRetries: 1}
}

type sessions struct {
	kv       redis.Cmdable
	attempts float64
}

func (s *sessions) user(ctx context.Context, token string) (string, error) {
	b := backoff.Backoff{Min: 50 * time.Millisecond, Max: 2 * time.Second, Jitter: true}
	for {
		v, err := s.kv.Get(ctx, "session:"+token).Result()
		if err == nil || errors.Is(err, redis.Nil) || b.Attempt()+1 >= s.attempts {
			return v, err
		}
		select {
		case <-time.After(b.Duration()):
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

func main() {
	cfg := defaults()
	s := &sessions{kv: redis.NewClient(cfg.options()), attempts: cfg.attempts}
	fmt.Println(s.user(context.Background(), os.Args[1]))
}
