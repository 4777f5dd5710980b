// Package afterawait waits for something before its retry, which is no wait between attempts.
package afterawait

import (
	"sync/atomic"

	"example.com/engine/remote"
)

func Fetch(start chan struct{}, served *atomic.Int64) {
	<-start
	_ = served.Load()
	for remote.Get("http://shop.test") != nil { // want nobackoff unboundedretry
	}
}
