package remote

import (
	"net/http"
	"time"

	"example.com/shop/circuit"
)

var client = &http.Client{Timeout: 5 * time.Second}

func get(url string) error {
	resp, err := client.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

type API struct{ Guard *circuit.Breaker }

func (a API) Cards() error {
	return a.Guard.Do(func() error { return get("https://pay.example/cards") })
}

func (a API) Banners() error {
	return a.Guard.Do(func() error { return get("https://ads.example/banners") })
}
