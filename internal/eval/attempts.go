package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
)

// sent decides how a remote call ends in a replay. The replayed operation
// fails, and so do its stand-ins on other hosts. Other calls succeed.
func (t *trial) sent(e *evaluator, op *operation) callpath.Outcome {
	var funcs, sites uint64
	recursive, fallback := false, false
	for f := e.top; f != nil && f.depth >= t.level.depth; f = f.parent {
		funcs |= funcBits(f.fn)
		fallback = fallback || slices.Contains(t.fallbacks, f.site)
		if f.depth > t.level.depth {
			sites, recursive = mix(sites, f.site.hash()), recursive || f.fn == t.level.fn
		}
	}
	at, first := t.level.site, t.stack[t.level.depth].site
	switch sameRoute := sites == t.sites && at == first; {
	case fallback && op.id != t.op.id:
		e.st.progress++
	case funcs&t.funcs != t.funcs || at.Name != first.Name && !recursive:
		e.st.gap.calledAt = at
		return callpath.OK
	case t.isAgain(op):
		a := attempt{freshKey: op.key.Kind == callpath.Keyed && op.key.id != t.key, spent: op.spent}
		a.expired = t.expired != nil && op.scope.under(t.expired)
		t.key = op.key.id
		t.hit(e, a, 1)
	case sameRoute: // the next host of a list
		e.st.progress++
	case at.block > first.block && t.failing() && t.level.lap(at.block) == nil: // a second choice
		t.fallbacks = append(t.fallbacks, at)
		e.st.progress++
	default:
		return callpath.OK
	}
	return t.firstOutcome()
}

// isAgain reports whether an operation is the replayed one. A replay knows more
// than the walk that it starts from, so the same target can get another
// identity, once. One that changes again is moving through items or pages.
func (t *trial) isAgain(op *operation) bool {
	target := op.spec.field("Target")
	switch {
	case op.id == t.op.id || op.id == t.adopted:
		return true
	case target.has(reply) || op.shape() != t.op.shape():
	case t.adopted == 0:
		t.adopted, t.adopting = op.id, true
		return true
	case t.adopting:
		t.moving = true
	}
	return false
}

// shape is the text of an operation, without the names of its unknown parts.
func (op *operation) shape() string {
	return strings.Join(pieces(op.spec.field("Method").template()+" "+op.spec.field("Target").template()), "")
}

func (t *trial) hit(e *evaluator, a attempt, hits int) {
	st := e.st
	if st.hits%t.unit == 0 {
		a.gap, a.site, a.doubtful = st.gap, t.level.site, st.doubt.depth != 0
		switch i := st.hits/t.unit - 1; {
		case i >= len(t.attempts):
			t.attempts = append(t.attempts, a)
		case t.attempts[i].doubtful: // another arm of a branch made this attempt too
			t.attempts[i] = a
		}
	}
	st.hits, st.progress, st.gap, st.doubt = st.hits+hits, st.progress+hits, gap{}, doubt{}
	t.most = max(t.most, st.hits)
	e.limit = min(e.steps+t.allowance, t.born+stepsPerReplay)
}

// A reusable is the last attempt of a loop, kept so that the later laps of a
// long loop need not run it again.
type reusable struct {
	site   *site
	result *value
	hits   int
	took   float64
	before attempt
	after  gap
}

// attempt makes a call in a replay.
func (e *evaluator) attempt(f *frame, c call) *value {
	t, lap := e.trial, f.lap(c.site.block)
	if lap == nil || lap.count < 2 {
		return e.dispatch(c)
	}
	if r := f.reuse; r != nil && r.site == c.site && lap.count%16 != 0 {
		t.hit(e, r.before, r.hits)
		e.st.now, e.st.gap = e.st.now+r.took, r.after
		return r.result
	}
	hits, now, start, waited := e.st.hits, e.st.now, e.steps, f.effects
	f.effects, f.reuse = 0, nil
	if f == t.level {
		t.countsAt = 0
	}
	v := e.dispatch(c)
	// An attempt that counts for itself, or that holds the wait, differs each time.
	if f == t.level && t.countsAt > f.depth {
		t.varying = append(t.varying, c.site)
	}
	if e.st != nil && e.st.hits > hits && e.steps-start > cheap && e.st.doubt.depth == 0 &&
		(f.effects&waits == 0 || e.st.hits > hits+1) && !slices.Contains(t.varying, c.site) {
		f.reuse = &reusable{site: c.site, result: v, hits: e.st.hits - hits, took: e.st.now - now, after: e.st.gap}
		if n := len(t.attempts); n > 0 {
			f.reuse.before = t.attempts[n-1]
		}
	}
	f.effects |= waited
	return v
}
