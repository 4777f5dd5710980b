package environment

import (
	"context"

	"github.com/moby/moby/client"
)

func Local() {
	c, _ := client.New(client.FromEnv) // want notimeout
	_, _ = c.Info(context.Background(), client.InfoOptions{})
}
