package teebody

import (
	"bytes"
	"io"
	"net/http"

	"example.com/engine/idioms/web"
)

func Run(b []byte) (err error) {
	r, _ := http.NewRequest("PUT", "https://a.example", bytes.NewReader(b))
	var buf bytes.Buffer
	buf.ReadFrom(r.Body)
	for range 3 {
		r.Body = io.NopCloser(bytes.NewReader(buf.Bytes()))
		if _, err = web.Client.Do(r); err == nil {
			return
		}
		web.Nap()
	}
	return
}
