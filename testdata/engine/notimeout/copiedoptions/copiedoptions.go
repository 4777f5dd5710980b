package copiedoptions

import (
	"net/http"
	"time"
)

var standard = []func(*http.Client){func(c *http.Client) { c.Timeout = time.Second }}

func Fetch() {
	options := make([]func(*http.Client), len(standard))
	copy(options, standard)
	client := &http.Client{}
	for _, apply := range options {
		apply(client)
	}
	_, _ = client.Get("http://stock.internal")
}
