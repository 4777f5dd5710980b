package injectedsleep

import (
	"time"

	"example.com/engine/idioms/web"
)

type R struct {
	Sleep func(time.Duration)
	Rand  func() float64
}

func (r R) Run() (err error) {
	for range 3 {
		if err = web.Get("https://a.example"); !web.Transient(err) {
			return
		}
		r.Sleep(time.Duration(r.Rand() * 1e9))
	}
	return
}
