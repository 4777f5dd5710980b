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

func Fixed() (err error) {
	for range 5 {
		if err = fetch(); err == nil {
			break
		}
		time.Sleep(time.Second) // want `^nojitter: .* after a fixed 1s with no jitter`
	}
	return err
}

func Doubling() (err error) {
	for n := range 5 {
		if err = fetch(); err == nil {
			break
		}
		time.Sleep(time.Second << n) // want `^nojitter: .* grows from 1s`
	}
	return err
}
