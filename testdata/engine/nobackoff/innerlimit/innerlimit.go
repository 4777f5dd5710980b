package innerlimit

import (
	"example.com/engine/remote"
)

type retrier struct {
	attempt int
	stop    bool
}

func (r *retrier) do(f func() error) {
	for r.attempt = 1; r.attempt <= 50 && f() != nil && !r.stop; r.attempt++ {
	}
}

func Get() {
	r := &retrier{}
	r.do(func() error { // want nobackoff `makes 23 attempts`
		r.stop = r.attempt >= 23
		return remote.Get("http://stock.internal")
	})
}
