package transportbody

import (
	"net/http"
	"strings"
	"time"

	"example.com/engine/idioms/web"
)

type T struct{}

func (T) RoundTrip(r *http.Request) (resp *http.Response, err error) {
	for range 3 { // want spentretry
		if resp, err = http.DefaultTransport.RoundTrip(r); err == nil {
			return
		}
		web.Nap()
	}
	return
}

func Run() {
	r, _ := http.NewRequest("PUT", "https://a.example", strings.NewReader("x"))
	(&http.Client{Timeout: time.Minute, Transport: T{}}).Do(r)
}
