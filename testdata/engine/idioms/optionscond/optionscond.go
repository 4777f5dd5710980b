package optionscond

import (
	"net/http"

	"example.com/engine/idioms/web"
)

type C struct{ hc *http.Client }
type O func(*C)

func WithClient(h *http.Client) O {
	return func(c *C) { c.hc = h }
}

func WithX() O {
	return func(c *C) {}
}

func newC(os ...O) *C {
	c := &C{hc: http.DefaultClient}
	for _, o := range os {
		o(c)
	}
	return c
}

func Run(x bool) {
	o := []O{WithX()}
	if x {
		o = append(o, WithX())
	}
	o = append(o, WithClient(web.Client))
	newC(o...).hc.Get("https://a.example")
}
