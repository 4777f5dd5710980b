package timekey

import (
	"fmt"
	"net/http"
	"time"

	"example.com/engine/idioms/web"
)

func Run() (err error) {
	for range 3 { // want nonidempotentretry
		r, _ := http.NewRequest("POST", "https://a.example/orders", nil)
		r.Header["idempotency-key"] = []string{fmt.Sprint(time.Now().UnixNano())}
		if _, err = web.Client.Do(r); err == nil {
			return
		}
		web.Nap()
	}
	return
}
