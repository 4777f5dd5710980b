package cross

import (
	"errors"
	"net/http"
	"time"

	"example.com/shop/cross/again"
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

func Charge() error {
	return again.Do(func() error { // want `^nonidempotentretry: POST .*/charges`
		req, _ := http.NewRequest(http.MethodPost, "https://pay.example/charges", nil)
		return send(req)
	})
}
