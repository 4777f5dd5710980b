package good

import (
	"context"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: 5 * time.Second}

func Prices() (*http.Response, error) { return client.Get("https://shop.example/prices") }

func Stock() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return Get(ctx, "https://shop.example/stock")
}

// Get leaves the deadline to its callers.
func Get(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
