package eval

import (
	"go/token"
	"math"
	"slices"

	"github.com/reslint/reslint/internal/ir"
)

// goesOn decides whether a loop that makes attempts is worth another lap. Once
// the pattern is plain, only a counter or a growing wait can still change it.
func (t *trial) goesOn(f *frame, loop *ir.Loop, st *state, lap *lap) bool {
	if st.hits == lap.hits {
		lap.idle++
		t.noteLapAfterSuccess(st, f, 2)
		return true
	}
	if ran, inner := t.laps[loop]; inner && !t.measures(f, loop) {
		return lap.count < ran
	}
	t.exits = t.exits || lap.exited
	more := t.wantsMore(st, lap.count)
	ran := lap.count + 1
	if !more {
		ran, t.cut = lap.count, true
	}
	t.laps[loop] = max(t.laps[loop], ran) // a helper may be nested in itself
	return more
}

// measures reports whether a loop is the level's own, and not one whose level is closed.
func (t *trial) measures(f *frame, loop *ir.Loop) bool {
	return f == t.level && !slices.Contains(t.closed, loop)
}

// noteLapAfterSuccess records the loops that a success has not ended: they have
// gone round so many times. They may make other calls than the replayed one.
func (t *trial) noteLapAfterSuccess(st *state, f *frame, laps int) {
	for l := range f.laps {
		at := level{height: len(t.stack) - 1 - f.depth, loop: int32(l)}
		if t.failing() || !f.laps[l].resumed || f.laps[l].count < laps || slices.ContainsFunc(t.wentOn, at.samePlace) || t.mayGoOn(st.doubt.depth != 0) {
			continue
		}
		at.tests = t.tests
		at.attempts = []attempt{{gap: st.gap, doubtful: st.doubt.depth != 0}}
		t.wentOn = append(t.wentOn, at)
	}
}

const (
	plainLaps   = 3
	timedLaps   = 40
	mostCounted = 130
)

func (t *trial) wantsMore(st *state, laps int) bool {
	n := len(t.attempts)
	growing := n > 1 && t.attempts[n-1].longest() > t.attempts[n-2].longest()
	switch {
	case !t.failing():
		return laps < 2
	case laps < plainLaps:
		return true
	case t.closing > 0 && st.hits-t.closing <= t.unit:
		return laps < mostCounted
	case t.timed && t.jumped == 0 && (laps >= timedLaps || !growing):
		st.now, t.jumped = st.now+100*epoch, laps
		return true
	case t.jumped > 0:
		return laps < t.jumped+2
	}
	return growing && laps < mostLaps && t.limit == nil
}

func (g gap) longest() float64 {
	if g.wait == nil {
		return 0
	}
	_, hi, _ := g.wait.usual()
	return hi
}

// A test is a comparison of numbers at one depth of the stack.
type test struct {
	site  *site
	depth int
}

type comparison struct {
	a, b    float64
	hits    int // when it was last made
	held    bool
	erratic bool // the operands have failed to draw nearer
}

// compared watches the comparisons between attempts for a counter and its limit.
func (t *trial) compared(e *evaluator, s *site, a, b *value, holds bool) {
	st := e.st
	_, x, xok := a.usual()
	_, y, yok := b.usual()
	if (a.flags|b.flags)&server != 0 && max(x, y) > 2e9 {
		st.gap.ceiling = true
	}
	if st.hits%t.unit != 0 || (a.flags|b.flags)&(reply|random) != 0 && !a.has(clock) && !b.has(clock) || !xok && !yok {
		return
	}
	at := test{s, e.top.depth}
	last := t.tests[at]
	if last == nil {
		if t.tests == nil {
			t.tests = map[test]*comparison{}
		}
		t.tests[at] = &comparison{a: x, b: y, held: holds, hits: st.hits}
		return
	}
	switch moved := x != last.a || y != last.b; {
	case a.has(clock) || b.has(clock):
		t.timed, t.timedOut = true, t.timedOut || holds != last.held
	case last.hits == st.hits: // again before the next attempt, so it is not what counts them
		last.erratic = last.erratic || moved
	case !xok || !yok:
		if moved && !last.erratic && max(x, y) < 1000 && (x > last.a || y > last.b) {
			t.limit = join(a, b).clone()
			t.limit.atoms = 0
		} else {
			last.erratic = true
		}
	case math.Abs(x-y) < math.Abs(last.a-last.b) && !last.erratic:
		t.closing, t.counter = st.hits, at
		if (a.has(open) || b.has(open)) && max(x, y) < 1e6 {
			t.limit = result(0, a, b)
		}
	default:
		last.erratic = true
	}
	if !last.erratic && (x != last.a || y != last.b) {
		t.countsAt = max(t.countsAt, at.depth)
		t.gated = t.gated || at.depth <= t.level.depth+2 && (mayBeOne(a) || mayBeOne(b)) && !e.zeroMeansNoLimit(s, a, b) // deeper ones count something else
	}
	last.a, last.b, last.held, last.hits = x, y, holds, st.hits
}

// mayBeOne reports whether a limit is 0 or 1 on some paths, and more on others.
func mayBeOne(v *value) bool {
	lo, hi, ok := v.bounds()
	return ok && (lo == 0 || lo == 1) && (hi > lo || v.has(open) && !v.has(preset))
}

// zeroMeansNoLimit reports whether a comparison with a limit is the second half of max > 0 && n >= max.
func (e *evaluator) zeroMeansNoLimit(s *site, a, b *value) bool {
	f := e.top
	for before := range s.block {
		test, holds, _ := f.fn.condition(before)
		if test == nil || holds != s.block {
			continue
		}
		if op := token.Token(test.Mode); test.Op == ir.Binary && (op == token.GTR || op == token.NEQ) && f.get(e, test.Args[1]).isZeroNumber() {
			limit := f.get(e, test.Args[0]).identity()
			return limit == a.identity() || limit == b.identity()
		}
	}
	return false
}
