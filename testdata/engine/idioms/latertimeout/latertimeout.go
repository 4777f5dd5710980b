package latertimeout

import (
	"net/http"
	"time"
)

type C struct{ hc *http.Client }

func Run(d time.Duration) {
	c := &C{&http.Client{}}
	if d > 0 {
		c.hc.Timeout = d
	}
	c.hc.Get("https://a.example")
}
