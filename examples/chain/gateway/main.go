// Gateway answers customers, by asking orders.
package main

import (
	"flag"
	"net/http"

	"example.com/chain/internal/service"
)

var (
	listen   = flag.String("listen", "localhost:8080", "address to serve on")
	orders   = flag.String("orders", "http://orders:8080", "URL of the orders service")
	attempts = flag.Int("orders-attempts", 4, "attempts at each call to it")
)

func main() {
	flag.Parse()
	http.HandleFunc("GET /checkout", checkout)
	service.Serve(*listen)
}

func checkout(w http.ResponseWriter, r *http.Request) {
	for attempt := 1; ; attempt++ {
		status := service.Get(r.Context(), *orders+"/quote")
		if status < 500 || attempt >= *attempts || !service.Pause(r.Context(), attempt) {
			w.WriteHeader(status)
			return
		}
	}
}
