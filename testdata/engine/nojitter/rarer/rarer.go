package rarer

import (
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"example.com/engine/remote"
)

func HungUp() (err error) {
	for range 3 {
		if err = remote.Get("http://stock.internal"); !errors.Is(err, io.EOF) {
			break
		}
		time.Sleep(time.Second) // want nojitter `after a reset\n`
	}
	return err
}

// The server need not say how long to wait.
func Throttled() error {
	for n := range 5 {
		resp, err := remote.Client.Get("http://stock.internal")
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return err
		}
		wait := time.Second << n
		if s, err := strconv.Atoi(resp.Header.Get("Retry-After")); err == nil {
			wait = min(time.Duration(s)*time.Second, time.Minute)
		}
		time.Sleep(wait) // want nojitter `grows from 1s`
	}
	return nil
}

func Redial() {
	if _, err := net.DialTimeout("tcp", "feed:1", time.Second); err != nil {
		time.Sleep(5 * time.Second) // want nojitter
		go Redial()
	}
}
