package strict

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

var payments = &circuit.Breaker{} // want `^sharedbreaker \(likely\): `

func Cards() error {
	return payments.Do(func() error { return get("https://pay.example/cards") })
}

func Reports() error {
	return payments.Do(func() error { return get("https://pay.example/reports") })
}
