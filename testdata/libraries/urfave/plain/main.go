package main

import (
	"context"
	"net/http"
	"os"

	"github.com/urfave/cli/v2"
)

func main() {
	app := &cli.App{Commands: []*cli.Command{{Action: func(c *cli.Context) error { return get(c.Context) }}}}
	_ = app.Run(os.Args)
}

func get(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://stock.internal", nil)
	_, err := http.DefaultClient.Do(req) // want notimeout
	return err
}
