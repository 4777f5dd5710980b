package longpoll

import (
	"time"

	"example.com/engine/idioms/web"
)

func WatchNodes(changed chan<- bool) {
	for {
		time.Sleep(time.Second)
		if err := web.Get("https://a.example/nodes"); err != nil {
			continue
		}
		changed <- true
	}
}
