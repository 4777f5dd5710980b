package attemptkey

import (
	"fmt"
	"net/http"

	"example.com/engine/idioms/web"
)

func Run(id string) (err error) {
	for i := range 3 { // want nonidempotentretry
		r, _ := http.NewRequest("POST", "https://a.example/orders", nil)
		r.Header.Set("Idempotency-Key", fmt.Sprintf("%s-%d", id, i))
		if _, err = web.Client.Do(r); err == nil {
			return
		}
		web.Nap()
	}
	return
}
