// Stock answers orders, by asking the database.
package main

import (
	"flag"
	"net/http"

	"example.com/chain/internal/service"
)

var (
	listen   = flag.String("listen", "localhost:8080", "address to serve on")
	db       = flag.String("db", "http://db:8080", "URL of the database")
	attempts = flag.Int("db-attempts", 4, "attempts at each call to it")
)

func main() {
	flag.Parse()
	http.HandleFunc("GET /levels", levels)
	service.Serve(*listen)
}

func levels(w http.ResponseWriter, r *http.Request) {
	for attempt := 1; ; attempt++ {
		status := service.Get(r.Context(), *db+"/rows")
		if status < 500 || attempt >= *attempts || !service.Pause(r.Context(), attempt) {
			w.WriteHeader(status)
			return
		}
	}
}
