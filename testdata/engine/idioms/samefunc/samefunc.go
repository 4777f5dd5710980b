package samefunc

import (
	"example.com/engine/idioms/web"
)

func Run() (err error) {
	for range 3 { // want layeredretry
		for range 4 {
			if err = web.Get("https://a.example"); !web.Transient(err) {
				return
			}
			web.Nap()
		}
		web.Nap()
	}
	return
}
