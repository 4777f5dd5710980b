// Package defaults fills in its settings after construction.
package defaults

import (
	"math/rand/v2"
	"net/http"
	"time"

	"example.com/engine/remote"
)

type Config struct {
	Timeout  time.Duration
	Attempts int
	Jitter   bool
}

type client struct {
	config Config
	http   http.Client
}

func newClient(config Config) *client {
	if config.Timeout == 0 {
		config.Timeout = 10 * time.Second
	}
	c := &client{config: config}
	c.http.Timeout = config.Timeout
	return c
}

func (c *client) get(url string) error {
	for n := 1; ; n++ {
		if err := remote.Check(c.http.Get(url)); err == nil || n >= c.config.Attempts {
			return err
		}
		wait := time.Second
		if c.config.Jitter {
			wait += rand.N(wait)
		}
		time.Sleep(wait) // want nojitter `^GET fixed.example`
	}
}

func NoRetry() error { return newClient(Config{}).get("https://once.example/") }

func Jittered() error {
	return newClient(Config{Attempts: 3, Jitter: true}).get("https://spread.example/")
}

func Fixed() error { return newClient(Config{Attempts: 3}).get("https://fixed.example/") }

func FromCaller(config Config) error { return newClient(config).get("https://any.example/") }
