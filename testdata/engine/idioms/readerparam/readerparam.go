package readerparam

import (
	"io"
	"net/http"

	"example.com/engine/idioms/web"
)

func Run(body io.Reader) (err error) {
	for range 3 { // want spentretry
		r, _ := http.NewRequest("PUT", "https://a.example", body)
		if _, err = web.Client.Do(r); err == nil {
			return
		}
		web.Nap()
	}
	return
}
