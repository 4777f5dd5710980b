package headersmap

import (
	"net/http"

	"example.com/engine/idioms/web"
)

func post(h map[string]string) (err error) {
	for range 3 {
		r, _ := http.NewRequest("POST", "https://a.example/orders", nil)
		for k, v := range h {
			r.Header.Set(k, v)
		}
		if _, err = web.Client.Do(r); err == nil {
			return
		}
		web.Nap()
	}
	return
}

func Run(k string) error {
	return post(map[string]string{"A": "b", "Idempotency-Key": k})
}
