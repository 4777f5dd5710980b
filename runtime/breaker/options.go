package breaker

import "time"

type config struct {
	name         string
	rate         float64
	minCalls     int
	window       time.Duration
	slow         time.Duration
	openFor      time.Duration
	probes       int
	probeTimeout time.Duration
	failureIf    func(error) bool
	maxKeys      int
	hooks        []func(Change)
}

var defaults = config{
	rate: 0.5, minCalls: 10, window: 10 * time.Second,
	openFor: 5 * time.Second, probes: 3, probeTimeout: 30 * time.Second, maxKeys: 1024,
}

// An Option changes a default. A number that is not positive leaves it as it is.
type Option func(*config)

// Name labels the breaker in each [Change] and [Snapshot].
func Name(name string) Option { return func(c *config) { c.name = name } }

// FailureRate sets the share of failed calls, up to 1, that opens the breaker.
func FailureRate(rate float64) Option { return func(c *config) { set(&c.rate, min(rate, 1)) } }

// MinCalls sets how many calls the window must hold for its rate to count. With
// fewer, it takes n failures in a row, however far apart, to open the breaker.
func MinCalls(n int) Option { return func(c *config) { set(&c.minCalls, n) } }

// Window sets how far back the failure rate looks.
func Window(d time.Duration) Option { return func(c *config) { set(&c.window, d) } }

// SlowCall counts a call that takes d or longer as a failure. The caller still
// gets the call's own result.
func SlowCall(d time.Duration) Option { return func(c *config) { set(&c.slow, d) } }

// OpenFor sets how long the breaker stays open. Up to a quarter is added at
// random, so that a fleet does not probe all at once.
func OpenFor(d time.Duration) Option { return func(c *config) { set(&c.openFor, d) } }

// Probes sets how many calls a half-open breaker lets through. All must succeed.
func Probes(n int) Option { return func(c *config) { set(&c.probes, n) } }

// ProbeTimeout sets how long unfinished probes keep their slots.
func ProbeTimeout(d time.Duration) Option { return func(c *config) { set(&c.probeTimeout, d) } }

// MaxKeys sets how many breakers a [Group] keeps.
func MaxKeys(n int) Option { return func(c *config) { set(&c.maxKeys, n) } }

// FailureIf decides which errors are failures; the rest count as successes. By
// default all are, except those whose HTTP status blames the request.
func FailureIf(test func(error) bool) Option { return func(c *config) { c.failureIf = test } }

// OnChange adds a hook for changes of state. Hooks run in order, one at a time,
// on the goroutine of some caller and outside the breaker's lock, so they may
// use the breaker. A hook's panic reaches that caller and leaves the breaker sound.
func OnChange(hook func(Change)) Option { return func(c *config) { c.hooks = append(c.hooks, hook) } }

func set[T int | float64 | time.Duration](field *T, v T) {
	if v > 0 {
		*field = v
	}
}
