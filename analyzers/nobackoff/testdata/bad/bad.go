package bad

import (
	"errors"
	"net/http"
	"time"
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

func Refresh() (err error) {
	for range 5 { // want `^nobackoff: .* is retried at once`
		if err = fetch(); err == nil {
			break
		}
	}
	return err
}
