package retry

import (
	"math"
	"math/rand"
	"testing"
	"time"
)

// contend models the experiment of aws-samples/aws-arch-backoff-simulator: 100
// clients each need one optimistic write to the same row. It returns the number
// of writes and when the last client heard of its success.
func contend(rng *rand.Rand, wait func(n int, last time.Duration) time.Duration) (writes int, end time.Duration) {
	type client struct {
		arrives  time.Duration // when its next message reaches the server
		writing  bool
		version  int
		failures int
		waited   time.Duration
	}
	hop := func() time.Duration {
		return time.Duration(math.Abs(10+2*rng.NormFloat64()) * float64(time.Millisecond))
	}
	clients := make([]client, 100)
	for i := range clients {
		clients[i].arrives = hop()
	}
	for version := 0; len(clients) > 0; {
		c := &clients[0]
		for i := range clients {
			if clients[i].arrives < c.arrives {
				c = &clients[i]
			}
		}
		switch {
		case !c.writing:
			c.writing, c.version = true, version
			c.arrives += hop() + hop()
		case c.version == version:
			writes++
			version++
			end = max(end, c.arrives+hop())
			*c = clients[len(clients)-1]
			clients = clients[:len(clients)-1]
		default:
			writes++
			c.failures++
			c.writing, c.waited = false, wait(c.failures, c.waited)
			c.arrives += hop() + c.waited + hop()
		}
	}
	return writes, end
}

func TestContentionMatchesTheAWSSimulator(t *testing.T) {
	const runs, ms = 100, time.Millisecond
	rng := rand.New(rand.NewSource(1))
	// Wait's own range, drawn from a seeded source so that the test repeats.
	jittered := func(base time.Duration, spread Spread) func(int, time.Duration) time.Duration {
		return func(n int, last time.Duration) time.Duration {
			lo, hi := Backoff{base, 2000 * ms, spread}.span(n, last)
			return lo + time.Duration(rng.Int63n(int64(hi-lo)))
		}
	}
	ceiling := func(n int, _ time.Duration) time.Duration {
		_, hi := Backoff{Base: 10 * ms, Cap: 2000 * ms}.span(n, 0)
		return hi
	}
	for _, c := range []struct {
		name       string
		wait       func(int, time.Duration) time.Duration
		writes, ms float64
	}{
		{"none", func(int, time.Duration) time.Duration { return 0 }, 2424, 2029},
		{"exponential", ceiling, 1858, 63506},
		{"full", jittered(10*ms, Full), 796, 4917},
		{"equal", jittered(10*ms, Equal), 812, 6641},
		// The simulator's figures when it too caps before the draw.
		{"decorrelated", jittered(5*ms, Decorrelated), 1001, 4206},
	} {
		var writes, elapsed float64
		for i := 0; i < runs; i++ {
			n, end := contend(rng, c.wait)
			writes += float64(n) / runs
			elapsed += float64(end) / float64(ms) / runs
		}
		t.Logf("%-12s %5.0f writes %6.0f ms", c.name, writes, elapsed)
		if math.Abs(writes/c.writes-1) > 0.02 || math.Abs(elapsed/c.ms-1) > 0.06 {
			t.Errorf("%s: want %.0f writes within 2%% and %.0f ms within 6%%", c.name, c.writes, c.ms)
		}
	}
}
