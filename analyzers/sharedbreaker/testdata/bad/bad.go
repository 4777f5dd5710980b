package bad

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

var outbound = &circuit.Breaker{} // want `^sharedbreaker: one breaker guards both pay.example and ads.example`

func Cards() error {
	return outbound.Do(func() error { return get("https://pay.example/cards") })
}

func Banners() error {
	return outbound.Do(func() error { return get("https://ads.example/banners") })
}
