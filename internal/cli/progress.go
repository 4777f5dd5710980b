package cli

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mattn/go-isatty"
)

// progress keeps a line on a terminal that says what a long run is doing. It
// returns a func that sets the stage, and one that removes the line.
func (a *app) progress() (set func(stage string), stop func()) {
	if !isatty.IsTerminal(os.Stderr.Fd()) || os.Getenv("TERM") == "dumb" {
		return nil, func() {}
	}
	const erase = "\r\x1b[K"
	var stage atomic.Value
	stage.Store("starting")
	done := make(chan struct{})
	var wg sync.WaitGroup
	wg.Go(func() {
		for seconds := 1; ; seconds++ {
			select {
			case <-time.After(time.Second):
				_, _ = fmt.Fprintf(a.stderr, "%sreslint: %s (%ds)", erase, stage.Load(), seconds)
			case <-done:
				if seconds > 1 {
					_, _ = fmt.Fprint(a.stderr, erase)
				}
				return
			}
		}
	})
	return func(s string) { stage.Store(s) }, func() { close(done); wg.Wait() }
}
