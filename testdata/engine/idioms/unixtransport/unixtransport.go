package unixtransport

import (
	"context"
	"net"
	"net/http"
)

func Run() {
	c := &http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return net.Dial("unix", "/x") }}}
	c.Get("http://x/y")
}
