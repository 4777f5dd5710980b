// Package pollwithin has attempts that poll, and no wait between them.
package pollwithin

import (
	"time"

	"example.com/engine/remote"
)

func settle(done func() bool) {
	for !done() {
		time.Sleep(time.Second)
	}
}

func attempt(done func() bool) error {
	settle(done)
	return remote.Get("http://shop.test")
}

func Run(done func() bool) {
	for range 3 {
		if attempt(done) == nil {
			return
		}
	}
}
