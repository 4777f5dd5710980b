package countok

import (
	"example.com/engine/idioms/web"
)

func Run() (ok int) {
	for range 10 {
		if web.Get("https://a.example") == nil {
			ok++
		}
	}
	return
}
