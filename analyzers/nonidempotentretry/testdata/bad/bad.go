package bad

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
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

func Charge() (err error) {
	for n := range 3 { // want `^nonidempotentretry: POST .*/charges is retried with no idempotency key`
		req, _ := http.NewRequest(http.MethodPost, "https://pay.example/charges", nil)
		if err = send(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return err
}

func Refund() (err error) {
	for n := range 3 { // want `^nonidempotentretry: POST .*/refunds is retried with a new idempotency key`
		req, _ := http.NewRequest(http.MethodPost, "https://pay.example/refunds", nil)
		req.Header.Set("Idempotency-Key", strconv.Itoa(rand.Int()))
		if err = send(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return err
}
