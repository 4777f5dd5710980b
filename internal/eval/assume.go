package eval

import (
	"slices"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// A replay can lose its way in a deep call: it runs out of steps, or follows a
// parser too loosely. What the caller does next still matters, so the call is
// taken to end as such calls do, and is not entered again.
type assumption struct {
	caller *frame // the live one
	result *value
	hits   int
}

// assume gives a frame that has been run to its end the result that it must
// have had, if the replay did not arrive at that. start is the live state.
func (t *trial) assume(e *evaluator, start *state, live *frame, result *value) *value {
	kinds, err := live.fn.code.Results, errorOf(live.fn, result)
	lost := e.st == nil && e.steps >= e.limit
	switch {
	case live.parent == nil || live.mode != ir.Plain || live.shaped || len(kinds) == 0:
		return result
	case !t.failing() && (lost || err.notNil()):
		t.rejects = t.rejects || !lost && live.fn.own
		err = zero
	case t.owesError(live) && (lost || e.st != nil && err.isNil()):
		err = e.box(e.typeNamed("*"+wirePath+":unreadError"), unknown).with(reply)
	default:
		return result
	}
	vals := make([]*value, len(kinds))
	for i, kind := range kinds {
		if vals[i] = e.fresh1().with(hidden | reply); kind == ir.Error {
			vals[i] = err
		}
	}
	if e.st == nil {
		e.st = e.fork(start)
		e.st.hits, e.st.progress = t.unit, t.unit
	}
	t.assumed = &assumption{live.parent, tuple(vals), t.unit}
	return t.assumed.result
}

// owesError reports whether a frame is the user's call into a library that was
// read, and that waits for a server which cannot be reached.
func (t *trial) owesError(live *frame) bool {
	kinds := live.fn.code.Results
	switch {
	case t.outcome != callpath.Refused && t.outcome != callpath.Reset && t.outcome != callpath.Timeout:
		return false
	case kinds[len(kinds)-1] != ir.Error || !live.parent.fn.own || !live.fn.pkg.dep.Network || live.fn.pkg.model:
		return false
	}
	return !slices.ContainsFunc(t.stack[live.depth:], func(f *frame) bool { return f.fn.pkg.own || f.mode == ir.Defer })
}

// repeats reports whether a call is the assumed one, made again by the same line of the level.
func (a *assumption) repeats(e *evaluator, c call) bool {
	t := e.trial
	if a == nil || c.site != a.caller.site || t.level.site != t.stack[t.level.depth].site {
		return false
	}
	for i, arg := range c.args {
		if c.kindOf(i) == ir.String && arg.identity() != a.caller.get(e, c.site.Args[i]).identity() {
			return false
		}
	}
	return true
}

// mayGoOn reports whether an assumed success leaves open if the code goes on. The
// trial then shows nothing of that, as the rest of the result is unknown.
func (t *trial) mayGoOn(doubtful bool) bool {
	t.inconclusive = t.inconclusive || t.assumed != nil && !t.failing() && doubtful
	return t.inconclusive
}

// doubtFailure lets the walk go on after a library function that seems always to
// panic or fail. More likely it checks settings or data that we have lost.
func (e *evaluator) doubtFailure(fn *function, c call, result *value) *value {
	switch {
	case e.st == nil && e.panicked == e.steps && !catalog.NeverReturns(fn.short()) && e.last != nil:
		e.st = e.last
		for e.st.defers != nil && e.st.defers.depth > e.top.depth {
			e.st.defers = e.st.defers.next
		}
	case e.st != nil && e.top.fn.own && !fn.pkg.model && fn.pkg.dep.Network && fn.code.Flags&ir.IsMethod != 0 && errorOf(fn, result).notNil():
		for _, arg := range c.args[min(1, len(c.args)):] {
			e.loosen(arg, 0)
		}
	default:
		return result
	}
	return e.results(c, unknown, hidden)
}
