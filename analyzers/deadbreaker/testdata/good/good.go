package good

import (
	"errors"
	"net/http"
	"time"

	"example.com/shop/circuit"
)

func get(client *http.Client) error {
	resp, err := client.Get("https://shop.example/stock")
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return errors.New(resp.Status)
	}
	return nil
}

var stock = &circuit.Breaker{}

func Count() error {
	return stock.Do(func() error { return get(client) })
}

var client = &http.Client{Timeout: 5 * time.Second}
