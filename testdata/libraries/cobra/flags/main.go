package main

import (
	"net/http"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/viper"
)

var client = &http.Client{Timeout: time.Second}

func main() {
	viper.SetDefault("once", 0)
	root := &cobra.Command{Run: func(cmd *cobra.Command, _ []string) {
		often, _ := cmd.Flags().GetInt("often")
		getOften(often)
		getOnce(viper.GetInt("once"))
	}}
	root.Flags().Int("often", 3, "")
	_ = root.Execute()
}

func getOften(retries int) {
	for range retries + 1 {
		if _, err := client.Get("http://stock.internal"); err == nil {
			return
		}
		time.Sleep(time.Second) // want nojitter `4 attempts by default`
	}
}

func getOnce(retries int) {
	for range retries + 1 {
		if _, err := client.Get("http://stock.internal"); err == nil {
			return
		}
		time.Sleep(time.Second)
	}
}
