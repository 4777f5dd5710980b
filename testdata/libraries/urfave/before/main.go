package main

import (
	"context"
	"net/http"
	"os"
	"time"

	"github.com/urfave/cli/v2"
)

func main() {
	app := cli.NewApp()
	app.Action = func(c *cli.Context) error { return get(c.Context) }
	app.Before = func(c *cli.Context) error {
		c.Context, stop = context.WithTimeout(c.Context, time.Minute)
		return nil
	}
	_ = app.Run(os.Args)
}

var stop func()

func get(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://stock.internal", nil)
	_, err := http.DefaultClient.Do(req)
	return err
}
