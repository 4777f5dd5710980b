// Package globals builds its clients in initializers, and on first use.
package globals

import (
	"net/http"
	"sync"
	"time"

	"example.com/engine/remote"
)

var (
	bounded = &http.Client{}
	late    *http.Client
	lazy    = sync.OnceValue(func() *http.Client { return &http.Client{} }) // want notimeout

	once   sync.Once
	shared *http.Client
)

func init() {
	bounded.Timeout = 3 * time.Second
	late = &http.Client{} // want notimeout
}

func sharedClient() *http.Client {
	once.Do(func() { shared = &http.Client{Timeout: time.Second} })
	return shared
}

func Flags() error { return remote.Check(bounded.Get("https://flags.example/all")) }

func Segments() error { return remote.Check(late.Get("https://flags.example/segments")) }

func Audit() error { return remote.Check(lazy().Get("https://flags.example/audit")) }

func Owners() error { return remote.Check(sharedClient().Get("https://flags.example/owners")) }
