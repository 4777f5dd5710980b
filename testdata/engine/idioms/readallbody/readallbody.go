package readallbody

import (
	"bytes"
	"io"
	"net/http"

	"example.com/engine/idioms/web"
)

func Run(body io.Reader) (err error) {
	b, _ := io.ReadAll(body)
	for range 3 {
		r, _ := http.NewRequest("PUT", "https://a.example", bytes.NewReader(b))
		if _, err = web.Client.Do(r); err == nil {
			return
		}
		web.Nap()
	}
	return
}
