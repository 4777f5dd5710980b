package randtable

import (
	"math/rand/v2"
	"time"

	"example.com/engine/idioms/web"
)

var waits = []time.Duration{time.Second, 2 * time.Second}

func Run() (err error) {
	for range 3 {
		if err = web.Get("https://a.example"); !web.Transient(err) {
			return
		}
		time.Sleep(waits[rand.IntN(2)])
	}
	return
}
