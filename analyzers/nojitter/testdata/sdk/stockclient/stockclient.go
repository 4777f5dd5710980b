package stockclient

import (
	"net/http"
	"time"
)

var client = &http.Client{Timeout: 5 * time.Second}

// Count has a retry of its own. Its module is a dependency, so nothing is reported here.
func Count() error {
	for n := 0; ; n++ {
		resp, err := client.Get("https://shop.example/stock")
		if err == nil {
			return resp.Body.Close()
		}
		if n == 3 {
			return err
		}
		time.Sleep(time.Second)
	}
}
