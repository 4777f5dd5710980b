package payloadid

import (
	"crypto/rand"
	"net/http"

	"example.com/engine/idioms/web"
)

func Run() (err error) {
	id := rand.Text()
	for range 3 { // want nonidempotentretry?
		req, _ := http.NewRequest("POST", "https://a.example/orders", nil)
		req.Header.Set("X-Shop-Payload-ID", id)
		if _, err = web.Client.Do(req); err == nil {
			break
		}
		web.Nap()
	}
	return err
}
