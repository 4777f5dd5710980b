package getbody

import (
	"bytes"
	"net/http"

	"example.com/engine/idioms/web"
)

func Run(b []byte) (err error) {
	r, _ := http.NewRequest("PUT", "https://a.example", bytes.NewBuffer(b))
	for i := range 3 {
		if i > 0 && r.GetBody != nil {
			r.Body, _ = r.GetBody()
		}
		if _, err = web.Client.Do(r); err == nil {
			return
		}
		web.Nap()
	}
	return
}
