package keyfromctx

import (
	"context"
	"net/http"

	"example.com/engine/idioms/web"
)

type k struct{}

func Run(ctx context.Context) (err error) {
	for range 3 {
		r, _ := http.NewRequestWithContext(ctx, "POST", "https://a.example/orders", nil)
		r.Header.Set("X-Idempotency-Key", ctx.Value(k{}).(string))
		if _, err = web.Client.Do(r); err == nil {
			return
		}
		if ctx.Err() != nil {
			return
		}
		web.Nap()
	}
	return
}
