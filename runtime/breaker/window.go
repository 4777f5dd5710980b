package breaker

import "time"

const buckets = 10

// window counts recent calls in a ring of time buckets.
type window struct {
	step time.Duration
	ring [buckets]bucket
}

type bucket struct {
	index           int64 // the bucket's start, in steps
	calls, failures int64
}

func (w *window) add(now time.Duration, calls, failures int64) {
	index := int64(now / w.step)
	b := &w.ring[index%buckets]
	if b.index != index {
		*b = bucket{index: index}
	}
	b.calls += calls
	b.failures += failures
}

func (w *window) sum(now time.Duration) (calls, failures int64) {
	index := int64(now / w.step)
	for _, b := range w.ring {
		if index-b.index < buckets {
			calls += b.calls
			failures += b.failures
		}
	}
	return calls, failures
}
