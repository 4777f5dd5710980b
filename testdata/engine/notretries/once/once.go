package once

import (
	"sync/atomic"

	"example.com/engine/remote"
)

type call struct{ sent atomic.Bool }

func (c *call) finish() {
	if c.sent.CompareAndSwap(false, true) {
		c.send()
	}
}

func (c *call) send() {
	if remote.Get("http://stock.internal") != nil {
		c.finish()
	}
}

func Run() { new(call).finish() }
