package driver

import (
	"os"
	"sync"
)

var ballast []byte //nolint:unused // it need only stay alive

// relaxCollector spares a short run most of its garbage collections, unless the
// user has tuned the collector. The ballast counts as live, which puts off each
// collection, but is never touched and so takes no memory.
var relaxCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 128<<20)
	}
})
