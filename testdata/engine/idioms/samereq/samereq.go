package samereq

import (
	"bytes"
	"net/http"

	"example.com/engine/idioms/web"
)

func Run(b []byte) (err error) {
	r, _ := http.NewRequest("PUT", "https://a.example", bytes.NewReader(b))
	for range 3 { // want spentretry
		if _, err = web.Client.Do(r); err == nil {
			return
		}
		web.Nap()
	}
	return
}
