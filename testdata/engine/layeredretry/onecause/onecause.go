package onecause

import (
	"net/http"
	"time"

	"example.com/engine/remote"
)

type patient struct{}

func (patient) RoundTrip(r *http.Request) (resp *http.Response, err error) {
	for n := range 3 {
		if resp, err = http.DefaultTransport.RoundTrip(r); err == nil {
			break
		}
		remote.Pause(n)
	}
	return resp, err
}

var client = &http.Client{Timeout: time.Minute, Transport: patient{}}

func again(f func() error) (err error) {
	for n := range 3 {
		if err = f(); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func Items() error {
	return again(func() error { return remote.Check(client.Get("http://stock.internal/items")) }) // want layeredretry
}

func Prices() error {
	return again(func() error { return remote.Check(client.Get("http://stock.internal/prices")) })
}
