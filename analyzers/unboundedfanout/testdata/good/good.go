package good

import (
	"net/http"
	"time"
)

var client = &http.Client{Timeout: 5 * time.Second}

func get(url string) error {
	resp, err := client.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Evict(keys []string) {
	slots := make(chan struct{}, 8)
	for _, key := range keys {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			_ = get("https://cache.example/evict/" + key)
		}()
	}
}

func Warm() {
	for range 3 {
		go get("https://cache.example/warm")
	}
}
