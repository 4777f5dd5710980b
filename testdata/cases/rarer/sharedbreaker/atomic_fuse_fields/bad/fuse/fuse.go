package fuse

import (
	"errors"
	"sync/atomic"
	"time"
)

var ErrBlown = errors.New("fuse blown")

// Fuse refuses calls for a while after five failures in a row. The zero value is ready.
type Fuse struct {
	failures atomic.Int32
	until    atomic.Int64
}

func (f *Fuse) Do(fn func() error) error {
	if time.Now().UnixNano() < f.until.Load() {
		return ErrBlown
	}
	err := fn()
	if err == nil {
		f.failures.Store(0)
		return nil
	}
	if f.failures.Add(1) >= 5 {
		f.until.Store(time.Now().Add(30 * time.Second).UnixNano())
	}
	return err
}
