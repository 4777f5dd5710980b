package strict

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: 5 * time.Second}

func send(req *http.Request) error {
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return errors.New(resp.Status)
	}
	return nil
}

func Search() (err error) {
	for n := range 3 { // want `^nonidempotentretry \(likely\): POST .*/search`
		req, _ := http.NewRequest(http.MethodPost, "https://shop.example/search", nil)
		if err = send(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return err
}
