package main

import (
	"context"
	"net/http"
	"os"
	"time"

	"github.com/urfave/cli/v3"
)

func main() {
	sub := &cli.Command{Action: func(ctx context.Context, _ *cli.Command) error { return get(ctx) }}
	sub.Before = func(ctx context.Context, _ *cli.Command) (context.Context, error) {
		ctx, stop = context.WithTimeout(ctx, time.Minute)
		return ctx, nil
	}
	_ = (&cli.Command{Commands: []*cli.Command{sub}}).Run(context.Background(), os.Args)
}

var stop func()

func get(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://stock.internal", nil)
	_, err := http.DefaultClient.Do(req)
	return err
}
