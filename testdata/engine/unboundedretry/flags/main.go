// A flag that another method raises ends a loop, even if nothing in sight calls that method.
package main

import (
	"sync"

	"example.com/engine/remote"
)

type feed struct {
	mu            sync.Mutex
	closed, debug bool
}

func (f *feed) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
}

func (f *feed) isClosed() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.closed
}

func (f *feed) byField() {
	for !f.closed && remote.Get("http://feed.test/a") != nil {
		remote.Pause(1)
	}
}

func (f *feed) byGetter() {
	for remote.Get("http://feed.test/b") != nil {
		if f.isClosed() {
			return
		}
		remote.Pause(1)
	}
}

func (f *feed) neverRaised() {
	for remote.Get("http://feed.test/c") != nil { // want unboundedretry
		if f.debug {
			return
		}
		remote.Pause(1)
	}
}

func main() {
	f := &feed{}
	f.byField()
	f.byGetter()
	f.neverRaised()
}
