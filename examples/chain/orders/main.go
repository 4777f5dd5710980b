// Orders answers the gateway, by asking stock.
package main

import (
	"flag"
	"net/http"

	"example.com/chain/internal/service"
)

var (
	listen   = flag.String("listen", "localhost:8080", "address to serve on")
	stock    = flag.String("stock", "http://stock:8080", "URL of the stock service")
	attempts = flag.Int("stock-attempts", 4, "attempts at each call to it")
)

func main() {
	flag.Parse()
	http.HandleFunc("GET /quote", quote)
	service.Serve(*listen)
}

func quote(w http.ResponseWriter, r *http.Request) {
	for attempt := 1; ; attempt++ {
		status := service.Get(r.Context(), *stock+"/levels")
		if status < 500 || attempt >= *attempts || !service.Pause(r.Context(), attempt) {
			w.WriteHeader(status)
			return
		}
	}
}
