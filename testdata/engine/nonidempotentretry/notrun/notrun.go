// Package notrun retries a POST on the failures that its test lets through.
package notrun

import (
	"errors"
	"net"
	"strings"
	"syscall"

	"example.com/engine/remote"
)

func book() error {
	return remote.Check(remote.Client.Post("https://rail.example/bookings", "text/plain", strings.NewReader("12A")))
}

func Refused() (err error) {
	for n := range 3 {
		if err = book(); !errors.Is(err, syscall.ECONNREFUSED) {
			break
		}
		remote.Pause(n)
	}
	return err
}

func NoSuchHost() (err error) {
	for n := range 3 {
		var dns *net.DNSError
		if err = book(); !errors.As(err, &dns) {
			break
		}
		remote.Pause(n)
	}
	return err
}

func TimedOut() (err error) {
	for n := range 3 { // want nonidempotentretry `after a timeout`
		var failure net.Error
		if err = book(); !errors.As(err, &failure) || !failure.Timeout() {
			break
		}
		remote.Pause(n)
	}
	return err
}

func TestOutOfSight(again func(error) bool) (err error) {
	for n := range 3 { // want nonidempotentretry?
		if err = book(); err == nil || !again(err) {
			break
		}
		remote.Pause(n)
	}
	return err
}
