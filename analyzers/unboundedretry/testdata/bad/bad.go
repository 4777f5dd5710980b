package bad

import (
	"errors"
	"math/rand/v2"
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

func Forever() {
	for fetch() != nil { // want `^unboundedretry: only success ends the retry`
		time.Sleep(rand.N(time.Second))
	}
}

func Doubling() (err error) {
	wait := time.Second
	for range 25 { // want `^unboundedretry: the wait .* grows with no cap`
		if err = fetch(); err == nil {
			break
		}
		time.Sleep(wait)
		wait *= 2
	}
	return err
}
