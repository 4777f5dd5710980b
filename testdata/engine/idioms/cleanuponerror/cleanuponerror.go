package cleanuponerror

import (
	"context"
	"time"

	"example.com/engine/idioms/web"
)

func Run(ctx context.Context) error {
	err := web.GetContext(ctx, "https://a.example/start")
	if err != nil {
		c, cancel := context.WithTimeout(context.Background(), time.Second) // want lostdeadline?
		defer cancel()
		web.GetContext(c, "https://a.example/abort")
	}
	return err
}
