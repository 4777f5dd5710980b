package copyclient

import (
	"net/http"
)

func Run(base *http.Client) {
	c := *base
	c.CheckRedirect = nil
	c.Get("https://a.example")
}
