package dailycheck

import (
	"time"

	"example.com/engine/idioms/web"
)

func Run() {
	for {
		if web.Get("https://a.example/update") == nil {
			return
		}
		time.Sleep(24 * time.Hour)
	}
}
