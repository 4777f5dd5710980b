// Command shop is a storefront with one each of reslint's five core faults.
// Every package looks reasonable by itself.
package main

import (
	"context"
	"encoding/json"
	"log"
	"net/http"
	"time"

	"example.com/shop/checkout"
	"example.com/shop/internal/breaker"
	"example.com/shop/payments"
	"example.com/shop/rates"
	"example.com/shop/stock"
	"example.com/shop/suggest"
)

func main() {
	outbound := breaker.New(5, 30*time.Second)
	suggestions := suggest.New("http://suggest.internal", outbound)
	prices := rates.New("http://rates.internal")
	orders := &checkout.Service{
		Stock:    stock.New("http://stock.internal"),
		Payments: payments.New("http://payments.internal", outbound),
		Rates:    prices,
	}
	go prices.KeepFresh(context.Background())

	mux := http.NewServeMux()
	mux.HandleFunc("POST /checkout", func(w http.ResponseWriter, r *http.Request) {
		receipt, err := orders.Buy(r.Context(), r.FormValue("sku"), r.FormValue("currency"))
		respond(w, receipt, err)
	})
	mux.HandleFunc("GET /suggestions", func(w http.ResponseWriter, r *http.Request) {
		skus, err := suggestions.For(r.Context(), r.FormValue("sku"))
		respond(w, skus, err)
	})
	server := &http.Server{Addr: "localhost:8080", Handler: mux, ReadHeaderTimeout: 5 * time.Second}
	log.Fatal(server.ListenAndServe())
}

func respond(w http.ResponseWriter, answer any, err error) {
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	} else if err := json.NewEncoder(w).Encode(answer); err != nil {
		log.Print(err)
	}
}
