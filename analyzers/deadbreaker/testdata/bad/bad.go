package bad

import (
	"errors"
	"net/http"
	"time"

	"example.com/shop/circuit"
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

func PerCall() error {
	b := &circuit.Breaker{} // want `^deadbreaker: this breaker is built anew each time`
	return b.Do(fetch)
}
