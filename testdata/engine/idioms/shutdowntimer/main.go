package main

import (
	"net/http"
	"os"
	"time"

	"example.com/engine/remote"
)

func main() {
	done, interrupt := make(chan error), make(chan os.Signal, 1)
	go func() { done <- remote.Check(http.Get("http://a.test")) }() // want notimeout
	select {
	case <-done:
	case <-interrupt:
		select {
		case <-done:
		case <-time.After(10 * time.Second):
		}
	}
}
