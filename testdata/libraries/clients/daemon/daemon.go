package daemon

import (
	"context"
	"fmt"
	"net/http"

	"github.com/moby/moby/client"
)

func Remote(host string) {
	own := &http.Client{Transport: &http.Transport{}} // want notimeout
	c, _ := client.New(client.WithHTTPClient(own), client.WithHost(fmt.Sprintf("https://%s:2376", host)))
	_, _ = c.Info(context.Background(), client.InfoOptions{})
}
