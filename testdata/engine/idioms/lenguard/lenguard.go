package lenguard

import (
	"example.com/engine/idioms/web"
)

func Run(ids []string) {
	if len(ids) > 10 {
		return
	}
	for _, id := range ids {
		go web.Get("https://a.example/" + id) // want unboundedfanout?
	}
}
