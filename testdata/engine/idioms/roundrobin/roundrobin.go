package roundrobin

import (
	"example.com/engine/idioms/web"
)

type P struct {
	hosts []string
	i     int
}

func (p *P) next() string {
	p.i++
	return p.hosts[p.i%len(p.hosts)]
}

func Run(p *P) (err error) {
	for range 3 {
		if err = web.Get(p.next()); !web.Transient(err) {
			return
		}
	}
	return
}
