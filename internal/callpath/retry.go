package callpath

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// Retry is one layer that sends a call again after it fails.
type Retry struct {
	// Pos is the loop or repeated call. For a library's layer it is the line
	// of the user's code that enters the library.
	Pos     ir.Pos
	Func    string // the function that holds Pos
	Call    ir.Pos // the user's call that starts an attempt, or Pos
	Use     ir.Pos // the line that applies a shared helper to this call, or Pos
	Setup   ir.Pos // where the user's code chose the policy, or Pos
	Library string // the package that retries; "" for the user's own code
	Builtin bool   // it is part of a client library, not one picked for retrying
	Mesh    bool   // a proxy's; Pos is in its configuration
	Service string // across services, the main package that it runs in

	Attempts Number   // the first included; not Known if there is no count
	Ends     Ends     // what ends it, other than success
	On       Outcomes // failures that are surely retried
	Maybe    Outcomes // failures that may be, by a test that could not be followed
	// Counts has the attempts for each failure of On; 0 where there is no count.
	Counts   map[Outcome]int
	Gateway  int  // 502 or 504, if the code tests for that and not for 503, which then stands for it
	Gated    bool // a test that could not be followed allows one attempt only
	Reorders bool // between attempts it changes a list that it keeps
	Rejects  bool // an attempt can also fail for what a good reply says
	Shape    Shape
	Wait     Wait

	FreshKey  bool   // the idempotency key is made anew on each attempt
	SpentBody ir.Pos // where a body was made that an attempt finds already read
	SpentOn   Outcomes
	Expired   ir.Pos  // a deadline that ends one attempt and is then used for the next
	Holder    *Holder // the nearest function around the layer that has a context
}

// Words lists some of the failures that a layer retries.
func (r *Retry) Words(s Outcomes) string {
	if r.Gateway == 0 {
		return s.String()
	}
	return strings.Replace(s.String(), Status503.String(), strconv.Itoa(r.Gateway), 1)
}

// MayBeOff reports whether the layer makes one attempt, unless something out of sight asks for more.
func (r *Retry) MayBeOff() bool { return r.Gated && !r.Attempts.Known }

// Steady reports whether the layer goes on at one pace with no count, as a poll does.
func (r *Retry) Steady() bool {
	return r.Ends&ByCount == 0 && !r.Wait.None && !r.Wait.Grows && !r.Wait.Random && !r.Wait.RetryAfter && !r.Mesh
}

// Ends is the set of things that can stop a layer.
type Ends uint8

// What can stop a layer.
const (
	ByCount Ends = 1 << iota
	ByTime
	ByCancel
	ByOther // a condition that could not be followed
)

// Shape tells a plain retry from the loops that also repeat after success.
type Shape uint8

// The shapes.
const (
	Plain      Shape = iota // success ends it
	Validating              // it repeats on a failure, and on a reply that it does not like
	Supervisor              // it runs for good, and has a wait of its own for failures
	Spinning                // it runs for good, and failures come round with no wait
)

// Wait is the pause between the attempts of a layer.
type Wait struct {
	Pos    ir.Pos // the sleep or timer, or the user's line that leads to it; not valid if it never waits
	Own    bool   // the sleep is in the user's code
	Helper string // the function that works out the length of that sleep, if one does
	First  Number // the least that the first wait can be, in nanoseconds
	Max    Number // the longest seen
	Total  Number // all waits together, at their longest
	None   bool   // no time passes
	Random bool
	Server bool // only ever the server's Retry-After
	Hidden bool // it comes from code that was not read
	Fixed  bool // the library offers no way to change it

	Grows      bool // each is longer than the last
	Uncapped   bool // and still grows when the layer ends
	Overflows  bool
	RetryAfter bool // obeys the server's Retry-After
	NoCeiling  bool // however long that is
	Cancelable bool // the caller can interrupt it
}

// Outcome is one way in which a remote call can end.
type Outcome uint8

// The outcomes. A gRPC code counts as the nearest HTTP status.
const (
	OK Outcome = iota
	Refused
	Reset
	Timeout
	Expired // the context's own deadline passed
	Canceled
	BreakerOpen
	Status400
	Status401
	Status404
	Status429
	Status500
	Status503
	NumOutcomes
)

var outcomeNames = [NumOutcomes]string{
	"success", "a refused connection", "a reset", "a timeout", "an expired deadline", "cancellation",
	"an open breaker", "400", "401", "404", "429", "500", "503",
}

func (o Outcome) String() string { return outcomeNames[o] }

// Status returns the HTTP status of an outcome, or 0 if there is no reply.
func (o Outcome) Status() int {
	return [NumOutcomes]int{OK: 200, Status400: 400, Status401: 401, Status404: 404, Status429: 429, Status500: 500, Status503: 503}[o]
}

// Outcomes is a set of outcomes.
type Outcomes uint16

// Sets that rules ask about.
const (
	// MayHaveRun leaves open whether the server acted on the request.
	MayHaveRun Outcomes = 1<<Reset | 1<<Timeout | 1<<Status500 | 1<<Status503
	// Outage is how calls fail while a dependency is in trouble.
	Outage = MayHaveRun | 1<<Refused | 1<<Status429
	// Permanent failures end the same way however often they are sent.
	Permanent Outcomes = 1<<Status400 | 1<<Status404
	// ServerError is a 5xx reply.
	ServerError Outcomes = 1<<Status500 | 1<<Status503
)

// Has reports whether o is in the set.
func (s Outcomes) Has(o Outcome) bool { return s&(1<<o) != 0 }

// List returns the members in order.
func (s Outcomes) List() []Outcome {
	var list []Outcome
	for ; s != 0; s &= s - 1 {
		list = append(list, Outcome(bits.TrailingZeros16(uint16(s))))
	}
	return list
}

// String lists the members in words: "a reset, 500 or 503".
func (s Outcomes) String() string {
	var names []string
	for _, o := range s.List() {
		names = append(names, o.String())
	}
	if n := len(names) - 1; n > 0 {
		return strings.Join(names[:n], ", ") + " or " + names[n]
	}
	return strings.Join(names, "")
}

// Stacked returns the layers that multiply on the failure that is worst for
// the dependency, innermost first, and the requests that they send. A layer
// with no count is left out of the product, and exact is then false.
func (p *Path) Stacked() (layers []*Retry, on Outcome, requests int, exact bool) {
	requests, exact = 1, true
	for _, o := range Outage.List() {
		var stack []*Retry
		product, counted := 1, true
		for _, r := range p.Retries {
			if r.On.Has(o) && r.Counts[o] != 1 {
				stack = append(stack, r)
				product *= max(r.Counts[o], 1)
				counted = counted && r.Counts[o] > 0
			}
		}
		if len(stack) > len(layers) || len(stack) == len(layers) && product > requests {
			layers, on, requests, exact = stack, o, product, counted
		}
	}
	return layers, on, requests, exact
}
