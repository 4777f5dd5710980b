package strict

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

func Evict(keys <-chan string) {
	for key := range keys {
		go get("https://cache.example/evict/" + key) // want `^unboundedfanout \(likely\): `
	}
}
