package again

import (
	"math/rand/v2"
	"time"
)

func Until(op func() error) {
	for op() != nil {
		time.Sleep(rand.N(time.Second))
	}
}
