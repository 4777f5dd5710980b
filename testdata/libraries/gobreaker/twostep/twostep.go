package twostep

import (
	"errors"
	"net/http"
	"time"

	"github.com/sony/gobreaker"
)

var (
	breaker = gobreaker.NewTwoStepCircuitBreaker(gobreaker.Settings{})
	client  = &http.Client{Timeout: time.Second}
)

func Get() error {
	done, err := breaker.Allow() // want deadbreaker `5xx`
	if err != nil {
		return err
	}
	ok := false
	defer func() { done(ok) }()
	resp, err := client.Get("http://stock.internal")
	if err != nil {
		return err
	}
	ok = true
	if resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return nil
}
