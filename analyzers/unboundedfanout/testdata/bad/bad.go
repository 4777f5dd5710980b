package bad

import (
	"net/http"
	"sync"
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
	var wg sync.WaitGroup
	for _, key := range keys {
		wg.Add(1)
		go func() { // want `^unboundedfanout: a goroutine is started for each element`
			defer wg.Done()
			_ = get("https://cache.example/evict/" + key)
		}()
	}
	wg.Wait()
}
