package main

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{}
	root.AddCommand(&cobra.Command{RunE: func(cmd *cobra.Command, _ []string) error { return get(cmd.Context()) }})
	_ = root.Execute()
}

func get(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://stock.internal", nil)
	_, err := http.DefaultClient.Do(req) // want notimeout `context begins here`
	return err
}
