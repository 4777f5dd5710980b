package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// tuneCollector lets the heap grow by a fixed amount between collections, and
// once it is large by half. Go's own pace, doubling, collects a small heap too
// often for a short run and takes too much memory for a large one. The user's
// settings come first.
var tuneCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		pace()
	}
})

const (
	headroom     = 128 << 20
	smallestHeap = 4 << 20 // that the runtime paces by
)

// pace sets when the next collection starts, and runs again after it.
func pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(50, 100*headroom/max(live[0].Value.Uint64(), smallestHeap))))
	runtime.AddCleanup(new(*int), func(struct{}) { pace() }, struct{}{})
}
