package register

import (
	"time"

	"example.com/engine/remote"
)

func Keep(url string, stop chan struct{}) {
register:
	if remote.Get(url+"/register") != nil { // want unboundedretry
		time.Sleep(10 * time.Second) // want nojitter
		goto register
	}
	for {
		select {
		case <-stop:
			return
		case <-time.After(time.Minute):
			if remote.Get(url+"/alive") != nil {
				goto register
			}
		}
	}
}

// Check is a periodic job, whoever makes the ticks.
func Check(url string, ticks <-chan time.Time) {
	for range ticks {
		if remote.Get(url) != nil {
			continue
		}
		select {}
	}
}
