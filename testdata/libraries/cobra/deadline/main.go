package main

import (
	"context"
	"net/http"
	"time"

	"github.com/spf13/cobra"
)

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	root := &cobra.Command{RunE: func(cmd *cobra.Command, _ []string) error { return get(cmd.Context()) }}
	root.SetContext(ctx)
	_ = root.Execute()
}

func get(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://stock.internal", nil)
	_, err := http.DefaultClient.Do(req)
	return err
}
