package nilfallback

import (
	"net/http"
)

type C struct{ HC *http.Client }

func (c *C) client() *http.Client {
	if c.HC != nil {
		return c.HC
	}
	return http.DefaultClient
}

func (c *C) Do() {
	c.client().Get("https://a.example")
}
