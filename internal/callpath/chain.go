package callpath

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/ir"
)

// Hop is a call that a path follows into the handler of another service.
type Hop struct {
	Call    Call
	Handler Entry
	Within  int  // the retry layers that run in the handler, or beyond it
	Guess   bool // the call may reach other code instead
}

// Service names the program that an entry point is part of.
func (e *Entry) Service() string {
	pkg, _ := ir.Split(e.Func)
	return cmp.Or(e.Program, pkg)
}

// Behind returns a copy of p for when a proxy or a service answers the call, and
// has retry layers and bounds of its own. The copy's outcomes are those at the
// far end: answers gives what the caller sees for each, where that is known.
func (p *Path) Behind(retries []*Retry, bounds []Bound, answers map[Outcome]Outcome) *Path {
	q := *p
	q.Retries, q.Bounds = slices.Clone(retries), slices.Clone(bounds)
	for _, r := range p.Retries {
		q.Retries = append(q.Retries, r.behind(answers))
	}
	for _, b := range p.Bounds {
		b.Within += len(retries)
		q.Bounds = append(q.Bounds, b)
	}
	q.Entry.Answers = map[Outcome]Outcome{}
	for o, seen := range answers {
		if answer, ok := p.Entry.Answers[seen]; ok {
			q.Entry.Answers[o] = answer
		}
	}
	return &q
}

func (r *Retry) behind(answers map[Outcome]Outcome) *Retry {
	q := *r
	q.On, q.Maybe, q.Counts = r.On&^Outage, r.Maybe&^Outage, map[Outcome]int{}
	for _, o := range (q.On | q.Maybe).List() {
		q.Counts[o] = r.Counts[o]
	}
	for _, o := range Outage.List() {
		seen, known := answers[o]
		if !known {
			seen = Status503
		}
		switch {
		case known && r.On.Has(seen):
			q.On |= 1 << o
		case (r.On | r.Maybe).Has(seen):
			q.Maybe |= 1 << o
		default:
			continue
		}
		q.Counts[o] = r.Counts[seen]
	}
	return &q
}

// uncounted is what a layer with no count weighs when paths are ranked.
const uncounted = 10

// Worst returns the failure that leads to the most requests, the layers that
// may retry it, innermost first, and a weight by which to rank the path.
func (p *Path) Worst() (on Outcome, layers []*Retry, weight float64) {
	// On a tie, name a failure in which the requests do reach the server.
	for _, o := range slices.Backward(Outage.List()) {
		var stack []*Retry
		product := 1.0
		for _, r := range p.Retries {
			if (r.On | r.Maybe).Has(o) {
				stack = append(stack, r)
				product *= float64(cmp.Or(r.Counts[o], uncounted))
			}
		}
		if product > weight {
			on, layers, weight = o, stack, product
		}
	}
	return on, layers, weight
}
