package offbydefault

import (
	"time"

	"example.com/engine/remote"
)

func Send(settings map[string]int) {
	attempts := 1
	if n, ok := settings["attempts"]; ok {
		attempts = n
	}
	for range attempts {
		if remote.Get("http://stock.internal") == nil {
			return
		}
		time.Sleep(time.Second) // want nojitter?
	}
}
