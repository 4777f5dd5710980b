package cross

import (
	"net/http"

	"example.com/shop/cross/stock"
)

func Show(w http.ResponseWriter, r *http.Request) {
	if err := stock.Total(); err != nil { // want `^lostdeadline: at cross/stock/stock.go:\d+, .* does not get the context of cross.Show`
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}
