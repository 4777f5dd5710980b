// Package pacer has a backoff with the fields of a breaker. It refuses no call.
package pacer

import (
	"math/rand/v2"
	"time"

	"example.com/engine/idioms/web"
)

type pacer struct {
	failures int
	last     time.Time
}

func (p *pacer) next(failed bool) time.Duration {
	if p.failures++; !failed || time.Since(p.last) > time.Hour {
		p.failures = 0
	}
	p.last = time.Now()
	return rand.N(time.Duration(1+p.failures) * time.Second)
}

func Report() {
	p, failed := &pacer{}, false
	for range time.Tick(time.Minute) {
		time.Sleep(p.next(failed))
		failed = web.Get("https://a.example") != nil
	}
}
