package progress

import (
	"net/http"
	"time"
)

func Download(draw func()) {
	done := make(chan struct{})
	go func() {
		_, _ = http.Get("http://files.internal") // want notimeout
		close(done)
	}()
	ticker := time.NewTicker(time.Second)
	for {
		select {
		case <-done:
			return
		case <-ticker.C:
			draw()
		}
	}
}
