package bad

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: 5 * time.Second}

func Count() error {
	resp, err := client.Get("https://shop.example/stock")
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return nil
}

func Refresh() (err error) {
	for n := range 4 { // want `^blindretry: .* is retried even when the server rejects it`
		if err = Count(); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return err
}
