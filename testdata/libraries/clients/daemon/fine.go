package daemon

import (
	"context"

	"github.com/moby/moby/client"
)

func Pull() {
	c, _ := client.New(client.WithHost("tcp://builder.internal:2375"))
	_, _ = c.ImagePull(context.Background(), "web", client.ImagePullOptions{})
}

func WithOptions(opts ...client.Opt) {
	c, _ := client.New(opts...)
	_, _ = c.Info(context.Background(), client.InfoOptions{})
}

func Given(c *client.Client, api client.APIClient) {
	_, _ = c.Info(context.Background(), client.InfoOptions{})
	_, _ = api.Info(context.Background(), client.InfoOptions{})
}
