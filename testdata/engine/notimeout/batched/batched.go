package batched

import (
	"net/http"
)

func Run(in chan string) {
	count := 0
	flush := func() { publish(count) }
	for line := range in {
		if line == "" {
			flush()
		}
		count++
	}
}

func publish(count int) {
	if count == 0 {
		return
	}
	_, _ = http.Get("http://stock.internal") // want notimeout
}
