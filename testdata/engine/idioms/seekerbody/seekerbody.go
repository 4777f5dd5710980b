package seekerbody

import (
	"io"
	"net/http"

	"example.com/engine/idioms/web"
)

func Run(body io.Reader) (err error) {
	for range 3 {
		r, _ := http.NewRequest("PUT", "https://a.example", body)
		if _, err = web.Client.Do(r); err == nil {
			return
		}
		if s, ok := body.(io.Seeker); ok {
			s.Seek(0, 0)
		} else {
			return
		}
		web.Nap()
	}
	return
}
