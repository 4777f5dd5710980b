package cas

import (
	"net/http"

	"example.com/engine/idioms/web"
)

func Run() error {
	for range 5 {
		r, _ := http.NewRequest("PUT", "https://a.example", nil)
		resp, err := web.Client.Do(r)
		if err != nil {
			return err
		}
		if resp.StatusCode != 409 {
			return nil
		}
	}
	return nil
}
