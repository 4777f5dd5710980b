// Package draw picks random durations without overflow.
package draw

import (
	"math"
	"math/rand"
	"time"
)

// Between returns a uniform duration in [lo, hi), or lo if that range is empty.
// lo must not be negative.
func Between(lo, hi time.Duration) time.Duration {
	if hi <= lo {
		return lo
	}
	return lo + time.Duration(rand.Int63n(int64(hi-lo)))
}

// Above returns a duration from d to a quarter more, and at most limit
// unless d itself is larger. d must not be negative.
func Above(d, limit time.Duration) time.Duration {
	return Between(d, min(limit, d+min(d/4, math.MaxInt64-d)))
}
