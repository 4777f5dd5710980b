package main

import (
	"context"
	"net/http"
	"time"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{}
	root.AddCommand(&cobra.Command{RunE: func(cmd *cobra.Command, _ []string) error { return get(cmd.Context()) }})
	root.PersistentPreRun = func(cmd *cobra.Command, _ []string) {
		ctx, cancel := context.WithTimeout(cmd.Context(), time.Minute)
		cobra.OnFinalize(cancel)
		cmd.SetContext(ctx)
	}
	_ = root.Execute()
}

func get(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://stock.internal", nil)
	_, err := http.DefaultClient.Do(req)
	return err
}
