// Package untilgone polls until a GET is answered with 404.
package untilgone

import (
	"errors"
	"net/http"
	"time"

	"example.com/engine/remote"
)

func during(limit time.Duration, f func() error) (err error) {
	for start := time.Now(); time.Since(start) < limit; time.Sleep(time.Second) { // want nojitter?
		if err = f(); err == nil {
			break
		}
	}
	return err
}

func Gone(url string) error {
	return during(time.Minute, func() error { // want blindretry?
		resp, err := remote.Client.Get(url)
		switch {
		case err != nil:
			return err
		case resp.StatusCode == http.StatusNotFound:
			return nil
		}
		return errors.New("still there")
	})
}
