package iterretry

import (
	"time"

	"example.com/engine/idioms/web"
)

func tries(n int) func(func(int) bool) {
	return func(y func(int) bool) {
		for i := range n {
			if !y(i) {
				return
			}
			time.Sleep(time.Second) // want nojitter
		}
	}
}

func Run() (err error) {
	for range tries(4) {
		if err = web.Get("https://a.example"); !web.Transient(err) {
			return
		}
	}
	return
}
