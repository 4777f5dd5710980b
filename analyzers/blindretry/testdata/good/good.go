package good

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

func persist() (err error) {
	for n := range 3 {
		if err = fetch(); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return err
}
