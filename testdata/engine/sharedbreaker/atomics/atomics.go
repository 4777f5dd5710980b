package atomics

import (
	"errors"
	"sync/atomic"
	"time"

	"example.com/engine/remote"
)

type breaker struct {
	failures atomic.Int32
	until    atomic.Int64
}

func (b *breaker) open() bool { return time.Now().UnixNano() < b.until.Load() }
func (b *breaker) succeed()   { b.failures.Store(0) }

func (b *breaker) fail() {
	if b.failures.Add(1) >= 5 {
		b.until.Store(time.Now().Add(time.Minute).UnixNano())
	}
}

var shared = &breaker{} // want sharedbreaker

func guarded(url string) error {
	if shared.open() {
		return errors.New("open")
	}
	if err := remote.Get(url); err != nil {
		shared.fail()
		return err
	}
	shared.succeed()
	return nil
}

func Both() error { return errors.Join(guarded("http://a.internal"), guarded("http://b.internal")) }
