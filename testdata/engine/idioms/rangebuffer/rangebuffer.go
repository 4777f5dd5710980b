package rangebuffer

import "net/http"

func Count() (n int) {
	var buf [4]byte
	for range string(buf[:]) {
		n++
	}
	_, _ = http.Get("http://stock.internal") // want notimeout
	return n
}
