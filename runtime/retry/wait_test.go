package retry

import (
	"math"
	"math/rand"
	"testing"
	"time"
)

func TestWaitStaysWithinTheCapForAnyInput(t *testing.T) {
	rng := rand.New(rand.NewSource(1))
	edges := []time.Duration{math.MinInt64, -1, 0, 1, 2, time.Second, math.MaxInt64/3 + 1, math.MaxInt64}
	duration := func() time.Duration {
		if rng.Intn(2) == 0 {
			return edges[rng.Intn(len(edges))]
		}
		return time.Duration(rng.Int63() >> rng.Intn(63))
	}
	attempts := []int{math.MinInt, -1, 0, 1, 2, 33, 34, 35, 63, 64, 65, 1000, math.MaxInt}
	for i := 0; i < 20000; i++ {
		b := Backoff{Base: duration(), Cap: duration(), Spread: Spread(rng.Intn(3))}
		n, last := attempts[rng.Intn(len(attempts))], duration()
		limit := b.Cap
		if limit <= 0 {
			limit = 10 * time.Second
		}
		lo, hi := b.span(n, last)
		if wait := b.Wait(n, last); lo < 0 || hi <= 0 || hi > limit || wait < lo || wait > hi {
			t.Fatalf("%+v, failure %d after %v: waited %v in [%v, %v]", b, n, last, wait, lo, hi)
		}
	}
}

func TestCeilingDoublesThenStaysAtTheCap(t *testing.T) {
	b := Backoff{Base: time.Second, Cap: time.Minute}
	for n, want := range map[int]time.Duration{
		1: time.Second, 2: 2 * time.Second, 6: 32 * time.Second, 7: time.Minute,
		35: time.Minute, 64: time.Minute, math.MaxInt: time.Minute,
	} {
		if _, got := b.span(n, 0); got != want {
			t.Errorf("ceiling %d = %v, want %v", n, got, want)
		}
	}
}

func TestWaitsStayRandomAtTheCap(t *testing.T) {
	for _, spread := range []Spread{Full, Equal, Decorrelated} {
		b := Backoff{Base: 5 * time.Millisecond, Cap: 2 * time.Second, Spread: spread}
		seen := map[time.Duration]bool{}
		var wait time.Duration
		for n := 100; n < 1100; n++ {
			wait = b.Wait(n, wait)
			seen[wait] = true
		}
		if len(seen) < 990 {
			t.Errorf("spread %d: only %d of 1000 waits differ", spread, len(seen))
		}
	}
}

func TestJitter(t *testing.T) {
	for _, d := range []time.Duration{math.MinInt64, -1, 0} {
		if got := Jitter(d); got != 0 {
			t.Errorf("Jitter(%d) = %v, want 0", d, got)
		}
	}
	for _, d := range []time.Duration{1, 2, 3, time.Second, math.MaxInt64} {
		seen := map[time.Duration]bool{}
		for i := 0; i < 100; i++ {
			got := Jitter(d)
			if got <= 0 || got < d/2 || got > d {
				t.Fatalf("Jitter(%v) = %v", d, got)
			}
			seen[got] = true
		}
		if d >= time.Second && len(seen) < 95 {
			t.Errorf("Jitter(%v): only %d of 100 differ", d, len(seen))
		}
	}
}
