package firstrunthenticks

import (
	"context"
	"log"
	"time"

	"example.com/engine/idioms/web"
)

func Run(ctx context.Context) {
	sync := func() {
		if err := web.GetContext(ctx, "https://a.example"); err != nil {
			log.Print(err)
		}
	}
	sync()
	t := time.NewTicker(time.Minute)
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.C:
			sync()
		}
	}
}
