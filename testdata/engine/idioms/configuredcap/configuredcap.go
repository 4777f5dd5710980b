package configuredcap

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/engine/idioms/web"
)

func Run(ctx context.Context, most time.Duration) {
	d := time.Second
	for web.GetContext(ctx, "https://a.example") != nil { // want blindretry?
		select {
		case <-ctx.Done():
			return
		case <-time.After(rand.N(d)):
		}
		if d *= 2; d > most {
			d = most
		}
	}
}
