// Package isup waits for a server to come up.
package isup

import (
	"time"

	"example.com/engine/remote"
)

func isReachable(url string) bool { return remote.Get(url) == nil }

func Connect(url string) {
	for range 5 {
		if isReachable(url) {
			return
		}
		time.Sleep(time.Second) // want nojitter?
	}
}
