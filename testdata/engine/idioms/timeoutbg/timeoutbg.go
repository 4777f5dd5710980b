package timeoutbg

import (
	"context"
	"time"

	"example.com/engine/idioms/web"
)

func Run(ctx context.Context, id string) error {
	c, cancel := context.WithTimeout(context.Background(), time.Second) // want lostdeadline
	defer cancel()
	return web.GetContext(c, "https://a.example/"+id)
}
