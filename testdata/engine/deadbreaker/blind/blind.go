// Package blind keeps failures from its breakers.
package blind

import (
	"log"
	"net/http"
	"sync"
	"time"

	"example.com/engine/circuit"
	"example.com/engine/remote"
)

func PerCall() error {
	b := circuit.New(5) // want deadbreaker `built anew`
	return b.Do(func() error { return remote.Get("https://fx.example/eur") })
}

var quotes = circuit.New(5)

func Captured() (err error) {
	quotes.Do(func() error { // want deadbreaker `never reaches`
		err = remote.Get("https://fx.example/usd")
		return nil
	})
	return err
}

var charts = circuit.New(5)

func StatusOutside() error {
	var resp *http.Response
	err := charts.Do(func() (err error) { // want deadbreaker `5xx`
		resp, err = remote.Client.Get("https://fx.example/chart")
		return err
	})
	return remote.Check(resp, err)
}

var history = circuit.New(5)

func Hangs() error {
	client := &http.Client{}                                                                          // want notimeout
	return history.Do(func() error { return remote.Check(client.Get("https://fx.example/history")) }) // want deadbreaker? `no timeout`
}

// fuse counts every error.
type fuse struct {
	errors int
	blown  time.Time
}

func (f *fuse) run(op func() error) error {
	if f.errors > 3 && time.Since(f.blown) < time.Minute {
		return circuit.ErrOpen
	}
	if err := op(); err != nil {
		f.errors, f.blown = f.errors+1, time.Now()
		return err
	}
	f.errors = 0
	return nil
}

var trades = &fuse{}

func CountsCancellation(w http.ResponseWriter, r *http.Request) {
	log.Print(trades.run(func() error { return remote.GetContext(r.Context(), "https://fx.example/trades") })) // want deadbreaker? `cancelled`
}

var registry sync.Map

func Registered(market string) error {
	b, _ := registry.LoadOrStore(market, circuit.New(5))
	return b.(*circuit.Breaker).Do(func() error { return remote.Get("https://fx.example/markets/" + market) })
}

// outbox has a counter and a time too, but is no breaker.
type outbox struct {
	unsent  int
	flushed time.Time
}

func (o *outbox) Add() { o.unsent++ }

func (o *outbox) Due() bool { return time.Since(o.flushed) > time.Minute }

func (o *outbox) flush(send func() error) error {
	err := send()
	o.unsent, o.flushed = 0, time.Now()
	return err
}

var box = &outbox{}

func Flush() error { return box.flush(func() error { return remote.Get("https://fx.example/sync") }) }
