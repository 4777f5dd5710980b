package tickscountingerrors

import (
	"context"
	"log"
	"time"

	"example.com/engine/idioms/web"
)

func Run(ctx context.Context) {
	t := time.NewTicker(time.Second)
	failures := 0
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.C:
			if err := web.GetContext(ctx, "https://a.example"); err != nil {
				failures++
				log.Print(failures)
				continue
			}
			failures = 0
		}
	}
}
