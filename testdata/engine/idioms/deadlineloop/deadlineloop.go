package deadlineloop

import (
	"time"

	"example.com/engine/idioms/web"
)

func Run() (err error) {
	end := time.Now().Add(time.Minute)
	for {
		if err = web.Get("https://a.example"); !web.Transient(err) || time.Now().After(end) {
			return
		}
		web.Nap()
	}
}
