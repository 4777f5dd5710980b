// Package checkedwrite checks the reply to a write, which does not make its retry a poll.
package checkedwrite

import (
	"errors"
	"net/http"
	"time"

	"example.com/engine/remote"
)

func put(url, sum string) error {
	req, _ := http.NewRequest(http.MethodPut, url, nil)
	resp, err := remote.Client.Do(req)
	if err = remote.Check(resp, err); err == nil && resp.Header.Get("ETag") != sum {
		return errors.New("damaged")
	}
	return err
}

func Upload(url, sum string) {
	for range 3 { // want blindretry
		if put(url, sum) == nil {
			return
		}
		time.Sleep(time.Second) // want nojitter
	}
}
