package gated

import (
	"io"
	"net/http"

	"example.com/engine/remote"
)

func Forward(body io.Reader, size int) { send(body, size == 0) }

func send(body io.Reader, replayable bool) {
	attempts := 1
	if replayable {
		attempts = 4
	}
	for n := 0; n < attempts; n++ { // want spentretry?
		req, _ := http.NewRequest(http.MethodPut, "http://stock.internal/items", body)
		if remote.Send(req) == nil {
			return
		}
		remote.Pause(n)
	}
}
