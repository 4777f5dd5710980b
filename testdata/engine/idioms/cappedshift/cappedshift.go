package cappedshift

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/engine/idioms/web"
)

func Run(ctx context.Context) (err error) {
	for n := 0; ; n++ {
		if err = web.GetContext(ctx, "https://a.example"); !web.Transient(err) {
			return
		}
		d := time.Second << min(n, 6)
		select {
		case <-ctx.Done():
			return
		case <-time.After(rand.N(d)):
		}
	}
}
