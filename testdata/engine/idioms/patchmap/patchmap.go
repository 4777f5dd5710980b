package patchmap

import (
	"net/http"

	"example.com/engine/idioms/web"
)

var again = map[int]bool{502: true, 503: true}

func Run() error {
	for range 3 { // want nonidempotentretry
		r, _ := http.NewRequest(http.MethodPatch, "https://a.example/balance", nil)
		resp, err := web.Client.Do(r)
		if err != nil {
			return err
		}
		if !again[resp.StatusCode] {
			return nil
		}
		web.Nap()
	}
	return nil
}
