package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// tuneCollector keeps Go's own pace, doubling, for a heap of middling size. That
// would collect a small heap too often for a short run, and take too much memory
// for a large one. The user's settings come first.
var tuneCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		pace()
	}
})

const (
	leastGrowth  = 128 << 20 // between collections
	mostGrowth   = 384 << 20 // or half the heap
	smallestHeap = 4 << 20   // that the runtime paces by
)

// pace sets when the next collection starts, and runs again after it.
func pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	size := max(live[0].Value.Uint64(), smallestHeap)
	debug.SetGCPercent(int(100 * max(leastGrowth, min(size, mostGrowth), size/2) / size))
	runtime.AddCleanup(new(*int), func(struct{}) { pace() }, struct{}{})
}
