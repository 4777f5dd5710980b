package stopflag

import (
	"sync"

	"example.com/engine/idioms/web"
)

type S struct {
	mu      sync.Mutex
	stopped bool
}

func NewS() *S {
	return &S{stopped: false}
}

func (s *S) Stop() {
	s.mu.Lock()
	s.stopped = true
	s.mu.Unlock()
}

func (s *S) Run() {
	for !s.stopped {
		if err := web.Get("https://a.example"); !web.Transient(err) {
			return
		}
		web.Nap()
	}
}
