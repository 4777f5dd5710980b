package randsource

import (
	"math/rand/v2"
	"time"

	"example.com/engine/idioms/web"
)

var src = rand.New(rand.NewPCG(1, uint64(time.Now().UnixNano())))

func Run() (err error) {
	d := time.Second
	for range 3 {
		if err = web.Get("https://a.example"); !web.Transient(err) {
			return
		}
		if src.IntN(2) == 0 {
			d *= 2
		}
		time.Sleep(d)
	}
	return
}
