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

func Hasty() error {
	return again.Do(0, fetch) // want `^nobackoff: .*cross/again/again.go:\d+: this wait is zero`
}

func Patient() error { return again.Do(time.Second, fetch) }
