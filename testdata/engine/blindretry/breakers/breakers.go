// Package breakers combines a retry and a breaker.
package breakers

import (
	"errors"

	"example.com/engine/circuit"
	"example.com/engine/remote"
)

var breaker = circuit.New(5)

func stock() error { return remote.Get("https://stock.example/levels") }

func RetriesRefusal() (err error) {
	for n := range 4 { // want blindretry `breaker is open`
		if err = breaker.Do(stock); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func StopsOnRefusal() (err error) {
	for n := range 4 {
		if err = breaker.Do(stock); err == nil || errors.Is(err, circuit.ErrOpen) {
			break
		}
		remote.Pause(n)
	}
	return err
}

func AsksFirst() (err error) {
	for n := range 4 {
		if !breaker.Allow() {
			return circuit.ErrOpen
		}
		err = stock()
		if breaker.Record(err); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func BreakerOutside() error {
	return breaker.Do(func() (err error) {
		for n := range 4 {
			if err = stock(); err == nil {
				break
			}
			remote.Pause(n)
		}
		return err
	})
}
