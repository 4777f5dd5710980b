package fuse

import (
	"errors"
	"sync"
	"time"
)

var ErrBlown = errors.New("fuse blown")

type Fuse struct {
	mu       sync.Mutex
	failures int
	until    time.Time
}

func (f *Fuse) Allow() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return time.Now().After(f.until)
}

func (f *Fuse) Record(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err == nil {
		f.failures = 0
		return
	}
	if f.failures++; f.failures >= 5 {
		f.until = time.Now().Add(30 * time.Second)
	}
}
