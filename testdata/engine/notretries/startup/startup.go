package startup

import (
	"time"

	"example.com/engine/remote"
)

func Run() {
	for range 30 {
		if remote.Get("http://stock.internal/readyz") == nil {
			return
		}
		time.Sleep(time.Second) // want nojitter?
	}
}
