package strict

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: 5 * time.Second}

func Count() error {
	for n := range 4 { // want `^blindretry \(likely\): .* without reading Retry-After`
		resp, err := client.Get("https://shop.example/stock")
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode != http.StatusTooManyRequests {
			return nil
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return errors.New("throttled")
}
