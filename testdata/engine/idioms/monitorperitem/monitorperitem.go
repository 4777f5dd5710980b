package monitorperitem

import (
	"time"

	"example.com/engine/idioms/web"
)

func Run(ids []string) {
	for _, id := range ids {
		go func() { // want unboundedfanout?
			for {
				web.Get("https://a.example/" + id)
				time.Sleep(time.Minute)
			}
		}()
	}
}
