package strict

import (
	"context"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: 5 * time.Second}

func Count(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://shop.example/stock", nil)
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Refresh(ctx context.Context) (err error) {
	for range 3 {
		if err = Count(ctx); err == nil {
			break
		}
		time.Sleep(50 * time.Millisecond) // want `^lostdeadline \(likely\): the wait`
	}
	return err
}
