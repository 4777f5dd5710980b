package main

import (
	"context"
	"net/http"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
)

var root = &cobra.Command{RunE: run}

func run(cmd *cobra.Command, _ []string) error { return get(cmd.Context()) }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if root.ExecuteContext(ctx) != nil {
		os.Exit(1)
	}
}

func get(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://stock.internal", nil)
	_, err := http.DefaultClient.Do(req) // want notimeout
	return err
}
