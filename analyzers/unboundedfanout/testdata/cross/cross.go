package cross

import (
	"net/http"
	"time"

	"example.com/shop/cross/parallel"
)

var client = &http.Client{Timeout: 5 * time.Second}

func get(url string) error {
	resp, err := client.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Evict(urls []string) {
	parallel.Each(urls, get) // want `^unboundedfanout: at cross/parallel/parallel.go:\d+, a goroutine`
}
