package good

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

var (
	payments = &circuit.Breaker{}
	ads      = &circuit.Breaker{}
)

func Cards() error {
	return payments.Do(func() error { return get("https://pay.example/cards") })
}

func Banners() error {
	return ads.Do(func() error { return get("https://ads.example/banners") })
}
