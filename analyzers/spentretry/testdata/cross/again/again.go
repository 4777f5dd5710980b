package again

import (
	"math/rand/v2"
	"time"
)

func Do(op func() error) (err error) {
	for n := range 4 {
		if err = op(); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return err
}
