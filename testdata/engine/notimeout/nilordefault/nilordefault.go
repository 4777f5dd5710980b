// Package nilordefault passes a client or nil to a constructor that has a default.
package nilordefault

import (
	"net/http"
	"time"

	"example.com/engine/remote"
)

func get(c *http.Client) error {
	if c == nil {
		c = &http.Client{} // want notimeout
	}
	return remote.Check(c.Get("http://shop.test"))
}

func Neither(proxied bool) error {
	var c *http.Client
	if proxied {
		c = &http.Client{Transport: &http.Transport{}}
	}
	return get(c)
}

func timed(c *http.Client) error {
	if c == nil {
		c = &http.Client{}
	}
	return remote.Check(c.Get("http://shop.test"))
}

func One(patient bool) error {
	var c *http.Client
	if !patient {
		c = &http.Client{Timeout: time.Second}
	}
	return timed(c)
}
