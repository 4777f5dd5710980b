package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/avast/retry-go/v4"
)

type RateLimitError struct{ RetryAfter time.Duration }

func (e *RateLimitError) Error() string { return "rate limited for " + e.RetryAfter.String() }

var hc = &http.Client{Timeout: 10 * time.Second}

func members(ctx context.Context, channel string) ([]string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://chat.example/api/members?channel="+channel, nil)
	if err != nil {
		return nil, err
	}
	resp, err := hc.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusTooManyRequests {
		secs, err := strconv.ParseInt(resp.Header.Get("Retry-After"), 10, 64)
		if err != nil {
			return nil, err
		}
		return nil, &RateLimitError{time.Duration(secs) * time.Second}
	}
	var out []string
	err = json.NewDecoder(resp.Body).Decode(&out)
	return out, err
}

func main() {
	ctx := context.Background()
	out, err := retry.DoWithData(
		func() ([]string, error) { return members(ctx, os.Args[1]) },
		retry.Context(ctx), retry.Attempts(4), retry.MaxDelay(time.Minute),
		retry.RetryIf(func(err error) bool {
			var rl *RateLimitError
			return errors.As(err, &rl)
		}),
		retry.DelayType(func(n uint, err error, _ *retry.Config) time.Duration {
			var rl *RateLimitError
			if errors.As(err, &rl) {
				return rl.RetryAfter
			}
			return time.Second << n
		}),
	)
	fmt.Println(out, err)
}
