package cross

import (
	"errors"
	"net/http"
	"time"

	"example.com/shop/cross/again"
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

func Connect() {
	again.Until(fetch) // want `^unboundedretry: at cross/again/again.go:\d+, only success ends the retry`
}
