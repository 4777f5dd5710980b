package bookings

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"syscall"
	"time"
)

type matcher func(error) bool

func is(target error) matcher { return func(err error) bool { return errors.Is(err, target) } }

func as[T error]() matcher {
	return func(err error) bool {
		var t T
		return errors.As(err, &t)
	}
}

var resendable = []matcher{
	is(syscall.ECONNREFUSED),
	as[*net.DNSError](),
	is(syscall.ECONNRESET),
	is(context.DeadlineExceeded),
}

func resend(err error) bool {
	for _, m := range resendable {
		if m(err) {
			return true
		}
	}
	return false
}

var hc = &http.Client{Timeout: 6 * time.Second}

func Reserve(room string, nights int) error {
	form := url.Values{"room": {room}, "nights": {strconv.Itoa(nights)}}
	for n := 0; ; n++ {
		resp, err := hc.PostForm("https://hotel.example/reservations", form)
		if err != nil {
			if n < 3 && resend(err) {
				time.Sleep(rand.N(time.Second << n))
				continue
			}
			return err
		}
		resp.Body.Close()
		if resp.StatusCode != http.StatusCreated {
			return errors.New(resp.Status)
		}
		return nil
	}
}
