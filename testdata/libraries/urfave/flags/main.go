package main

import (
	"net/http"
	"os"
	"time"

	"github.com/urfave/cli/v2"
)

var client = &http.Client{Timeout: time.Second}

func main() {
	var timeout time.Duration
	app := &cli.App{
		Flags: []cli.Flag{
			&cli.DurationFlag{Name: "timeout", Value: time.Second, Destination: &timeout},
			&cli.IntFlag{Name: "often", Value: 3},
			&cli.IntFlag{Name: "once"},
		},
		Action: func(c *cli.Context) error {
			getOften(c.Int("often"))
			getOnce(c.Int("once"))
			_, err := (&http.Client{Timeout: timeout}).Get("http://stock.internal")
			return err
		},
	}
	_ = app.Run(os.Args)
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
