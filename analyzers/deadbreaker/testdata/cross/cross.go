package cross

import (
	"errors"
	"net/http"
	"time"

	"example.com/shop/cross/guard"
)

var client = &http.Client{Timeout: 5 * time.Second}

func fetch() error {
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

func Check() error {
	return guard.Do(fetch) // want `^deadbreaker: at cross/guard/guard.go:\d+, this breaker is built anew`
}
