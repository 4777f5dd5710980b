package statestruct

import (
	"time"

	"example.com/engine/idioms/web"
)

type R struct {
	n   int
	err error
}

func (r *R) try() {
	r.err = web.Get("https://a.example")
	r.n++
}

func Run() error {
	r := &R{}
	for r.n < 4 {
		r.try()
		if !web.Transient(r.err) {
			break
		}
		time.Sleep(time.Second) // want nojitter
	}
	return r.err
}
