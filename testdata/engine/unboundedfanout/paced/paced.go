package paced

import (
	"time"

	"example.com/engine/remote"
)

func Fetch(ids []string) {
	for _, id := range ids {
		time.Sleep(time.Second / 18)
		go remote.Get("http://items.test/" + id) // want unboundedfanout?
	}
}
