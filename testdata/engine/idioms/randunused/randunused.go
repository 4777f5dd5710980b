package randunused

import (
	"log"
	"math"
	"math/rand/v2"
	"time"

	"example.com/engine/idioms/web"
)

func Run() (err error) {
	for i := range 5 {
		if err = web.Get("https://a.example"); !web.Transient(err) {
			return
		}
		log.Print(rand.IntN(5))
		time.Sleep(time.Duration(math.Pow(2, float64(i))) * time.Second) // want nojitter
	}
	return
}
