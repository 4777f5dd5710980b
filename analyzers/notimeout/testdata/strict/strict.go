package strict

import "net/http"

func Handle(w http.ResponseWriter, r *http.Request) {
	req, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, "https://shop.example/stock", nil)
	resp, err := http.DefaultClient.Do(req) // want `^notimeout \(likely\): GET`
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	resp.Body.Close()
}
