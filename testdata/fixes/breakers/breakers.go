// Package breakers has breakers that guard both the orders and the search server.
// Each program calls the first until the breaker opens, and then the second.
package breakers

import (
	"os"
	"time"

	"example.com/fixes/api"
	"github.com/afex/hystrix-go/hystrix"
	"github.com/sony/gobreaker/v2"
)

var outbound = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Timeout: time.Hour})

func Variable() error {
	for range 8 {
		_, _ = outbound.Execute(func() (any, error) { return nil, api.Check(api.Client.Get(os.Getenv("ORDERS"))) })
	}
	_, err := outbound.Execute(func() (any, error) { return nil, api.Check(api.Client.Get(os.Getenv("SEARCH"))) })
	return err
}

type fetcher struct {
	guard *gobreaker.CircuitBreaker[any]
}

func (f *fetcher) get(address string) error {
	_, err := f.guard.Execute(func() (any, error) { return nil, api.Check(api.Client.Get(address)) })
	return err
}

func Field() error {
	f := &fetcher{guard: gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Timeout: time.Hour})}
	for range 8 {
		_ = f.get(os.Getenv("ORDERS"))
	}
	return f.get(os.Getenv("SEARCH"))
}

// standard guards every client.
var standard = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Timeout: time.Hour})

type client struct {
	base string
	cb   *gobreaker.CircuitBreaker[any]
}

func newClient(base string) *client { return &client{base: base, cb: standard} }

var orders, search = newClient(os.Getenv("ORDERS")), newClient(os.Getenv("SEARCH"))

func (c *client) get() error {
	_, err := c.cb.Execute(func() (any, error) { return nil, api.Check(api.Client.Get(c.base)) })
	return err
}

func Clients() error {
	for range 8 {
		_ = orders.get()
	}
	return search.get()
}

func Hystrix() error {
	hystrix.ConfigureCommand("backend", hystrix.CommandConfig{Timeout: 60_000, RequestVolumeThreshold: 2, SleepWindow: 3_600_000})
	for range 50 {
		_ = hystrix.Do("backend", func() error { return api.Check(api.Client.Get(os.Getenv("ORDERS"))) }, nil)
	}
	return hystrix.Do("backend", func() error { return api.Check(api.Client.Get(os.Getenv("SEARCH"))) }, nil)
}
