package poolbylength

import (
	"net/http"
)

type Pool struct {
	clients []*http.Client
	at      int
}

func (p *Pool) Len() int {
	return len(p.clients)
}

func (p *Pool) Next() *http.Client {
	p.at++
	return p.clients[p.at%len(p.clients)]
}

func Run(p *Pool) (err error) {
	for i := 0; i < p.Len(); i++ {
		if _, err = p.Next().Get("https://a.example"); err == nil {
			return
		}
	}
	return
}
