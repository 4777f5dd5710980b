// Package statuses retries what cannot succeed.
package statuses

import (
	"errors"
	"fmt"
	"net/http"

	"example.com/engine/remote"
)

type statusError int

func (e statusError) Error() string { return http.StatusText(int(e)) }

func profile() error {
	resp, err := remote.Client.Get("https://people.example/me")
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return fmt.Errorf("profile: %w", statusError(resp.StatusCode))
	}
	return nil
}

func Everything() (err error) {
	for n := range 4 { // want blindretry `400 or 404`
		if err = profile(); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func Once() (err error) {
	for n := range 2 { // want blindretry?
		if err = profile(); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func Transient() (err error) {
	for n := range 4 {
		err = profile()
		if status, ok := errors.AsType[statusError](err); err == nil || ok && status < 500 {
			break
		}
		remote.Pause(n)
	}
	return err
}

var passing = map[statusError]bool{502: true, 503: true, 504: true}

func Table() (err error) {
	for n := range 4 {
		var status statusError
		if err = profile(); !errors.As(err, &status) || !passing[status] {
			break
		}
		remote.Pause(n)
	}
	return err
}
