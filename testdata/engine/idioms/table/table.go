package table

import (
	"time"

	"example.com/engine/idioms/web"
)

var waits = []time.Duration{time.Second, 2 * time.Second, 4 * time.Second}

func Run() (err error) {
	for _, w := range waits {
		if err = web.Get("https://a.example"); err == nil || !web.Transient(err) {
			return
		}
		time.Sleep(w) // want nojitter
	}
	return
}
