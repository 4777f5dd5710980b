package good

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
	key := strconv.Itoa(rand.Int())
	for n := range 3 {
		req, _ := http.NewRequest(http.MethodPost, "https://pay.example/charges", nil)
		req.Header.Set("Idempotency-Key", key)
		if err = send(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return err
}

func Replace() (err error) {
	for n := range 3 {
		req, _ := http.NewRequest(http.MethodPut, "https://pay.example/card", nil)
		if err = send(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return err
}
