package strict

import (
	"errors"
	"net/http"
	"strconv"
	"time"
)

var client = &http.Client{Timeout: 5 * time.Second}

func Count() error {
	for range 3 { // want `^unboundedretry \(likely\): .* obeys any Retry-After`
		resp, err := client.Get("https://shop.example/stock")
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode != http.StatusTooManyRequests {
			return nil
		}
		seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
		time.Sleep(time.Duration(seconds) * time.Second)
	}
	return errors.New("throttled")
}
