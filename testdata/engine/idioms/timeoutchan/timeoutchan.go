package timeoutchan

import (
	"math/rand/v2"
	"time"

	"example.com/engine/idioms/web"
)

func Run() (err error) {
	t := time.After(time.Minute)
	for {
		if err = web.Get("https://a.example"); !web.Transient(err) {
			return
		}
		select {
		case <-t:
			return
		case <-time.After(rand.N(time.Second)):
		}
	}
}
