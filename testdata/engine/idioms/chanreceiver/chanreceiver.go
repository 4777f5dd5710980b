package chanreceiver

import (
	"net/http"
)

type W struct{ c *http.Client }

func (w *W) do() {
	w.c.Get("https://a.example")
}

func Run() {
	ch := make(chan *W)
	go func() {
		for w := range ch {
			w.do()
		}
	}()
	ch <- &W{&http.Client{}} // want notimeout
}
