// Package retryafter waits as long as the server asks.
package retryafter

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"example.com/engine/remote"
)

func post() (wait time.Duration, again bool, err error) {
	resp, err := remote.Client.Post("https://chat.example/messages", "text/plain", strings.NewReader("hi"))
	if err != nil {
		return 0, false, err
	}
	defer resp.Body.Close()
	seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
	return time.Duration(seconds) * time.Second, resp.StatusCode == http.StatusTooManyRequests, nil
}

func Capped() error {
	for range 5 {
		wait, again, err := post()
		if !again {
			return err
		}
		if wait > time.Minute {
			wait = time.Minute
		}
		time.Sleep(wait)
	}
	return errors.New("throttled")
}

func CappedByMin() error {
	for range 5 {
		wait, again, err := post()
		if !again {
			return err
		}
		time.Sleep(min(wait, 5*time.Second))
	}
	return errors.New("throttled")
}

func Uncapped() error {
	for range 5 { // want unboundedretry?
		wait, again, err := post()
		if !again {
			return err
		}
		time.Sleep(wait)
	}
	return errors.New("throttled")
}

func Ignored() error {
	for n := range 5 { // want blindretry? `Retry-After`
		resp, err := remote.Client.Get("https://chat.example/rooms")
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return remote.Check(resp, err)
		}
		resp.Body.Close()
		remote.Pause(n)
	}
	return errors.New("throttled")
}
