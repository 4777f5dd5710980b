package main

import (
	"context"
	"net/http"
	"os"

	"github.com/urfave/cli/v3"
)

func main() {
	cmd := &cli.Command{Action: func(ctx context.Context, _ *cli.Command) error { return get(ctx) }}
	_ = cmd.Run(context.Background(), os.Args)
}

func get(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://stock.internal", nil)
	_, err := http.DefaultClient.Do(req) // want notimeout
	return err
}
