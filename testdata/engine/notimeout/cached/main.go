package main

import (
	"net/http"
	"sync"
	"time"

	"example.com/engine/remote"
)

var clients sync.Map

func client(timeout time.Duration) *http.Client {
	if c, ok := clients.Load(timeout); ok {
		return c.(*http.Client)
	}
	c := &http.Client{Timeout: timeout} // want notimeout?
	clients.Store(timeout, c)
	return c
}

func get(c *http.Client) { _ = remote.Check(c.Get("http://a.test")) }

func main() {
	time.AfterFunc(time.Hour, func() { get(client(0)) })
	go func() { client(0).Timeout = time.Second }()
	get(client(time.Minute))
}
