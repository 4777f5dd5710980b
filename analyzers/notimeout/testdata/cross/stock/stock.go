package stock

import (
	"context"
	"net/http"
)

var client = &http.Client{}

func Count(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://shop.example/stock", nil)
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Ping() error {
	resp, err := http.Get("https://shop.example/ping") // want `^notimeout: GET .*/ping has no timeout`
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
