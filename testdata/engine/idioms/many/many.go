package many

import (
	"example.com/engine/idioms/web"
)

func Run() (err error) {
	for range 1000 {
		if err = web.Get("https://a.example"); !web.Transient(err) {
			return
		}
		web.Nap()
	}
	return
}
