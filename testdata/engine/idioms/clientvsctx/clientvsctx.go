package clientvsctx

import (
	"context"
	"net/http"
	"time"

	"example.com/engine/idioms/web"
)

var slow = &http.Client{Timeout: 30 * time.Second}

func Run() (err error) {
	ctx, c := context.WithTimeout(context.Background(), 10*time.Second) // want timebudget
	defer c()
	for range 3 {
		r, _ := http.NewRequestWithContext(ctx, "GET", "https://a.example", nil)
		if _, err = slow.Do(r); err == nil || ctx.Err() != nil {
			return
		}
		web.Nap()
	}
	return
}
