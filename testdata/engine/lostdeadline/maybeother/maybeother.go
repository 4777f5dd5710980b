package maybeother

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/engine/remote"
)

func get(ctx context.Context, url string) {
	for n := 0; n < 3 && remote.GetContext(ctx, url) != nil; n++ {
		_ = remote.Sleep(ctx, 5*time.Second+rand.N(time.Second))
	}
}

type Client struct{ Ctx context.Context }

func New() *Client { return &Client{context.Background()} }

// Whichever context the field holds, the wait is given it.
func (c *Client) Get(url string) { get(c.Ctx, url) }
