package bad

import (
	"context"
	"net/http"
)

var client = &http.Client{} // want `^notimeout: this client has no timeout.* \[.*bad/bad.go:\d+: GET .* is sent here\]`

func Prices() error {
	resp, err := client.Get("https://shop.example/prices")
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Stock() error {
	req, err := http.NewRequestWithContext(context.Background(), http.MethodGet, "https://shop.example/stock", nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req) // want `^notimeout: GET .*/stock has no timeout`
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
