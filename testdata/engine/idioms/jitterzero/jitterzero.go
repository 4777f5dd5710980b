package jitterzero

import (
	"math/rand/v2"
	"time"

	"example.com/engine/idioms/web"
)

type B struct {
	Base time.Duration
	J    float64
}

func (b B) D() time.Duration {
	return b.Base + time.Duration(rand.Float64()*b.J*float64(b.Base))
}

func Run() (err error) {
	b := B{Base: time.Second}
	for range 5 {
		if err = web.Get("https://a.example"); !web.Transient(err) {
			return
		}
		time.Sleep(b.D()) // want nojitter
	}
	return
}
