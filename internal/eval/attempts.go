package eval

import (
	"math"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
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
	case t.refusing:
		e.stop()
	case t.isAgain(op, at == first || recursive || e.st.gap.wait != nil):
		a := attempt{freshKey: op.key.Kind == callpath.Keyed && op.key.id != t.key, spent: op.spent}
		if e.st.gap.rewound {
			a.spent = nil
		}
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
// A call that is merely written alike gets no such benefit.
func (t *trial) isAgain(op *operation, likely bool) bool {
	target := op.spec.field("Target")
	switch {
	case op.id == t.op.id || op.id == t.adopted:
		return true
	case !likely || target.has(reply) || !op.fits(t.op):
	case target.has(random|clock) && strings.Contains(target.template(), "?"): // a nonce or a time in the query
		return true
	case t.adopted == 0:
		t.adopted, t.adopting = op.id, true
		return true
	case t.adopting:
		t.moving = true
	}
	return false
}

// fits reports whether op is what an operation could be with its holes filled.
func (op *operation) fits(pattern *operation) bool {
	rest := op.template()
	parts := pieces(pattern.template())
	if len(parts) == 1 {
		return rest == parts[0]
	}
	for _, piece := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, piece); !found {
			return false
		}
	}
	return true
}

func (op *operation) template() string {
	return op.spec.field("Method").template() + " " + op.spec.field("Target").template()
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

// A reusable is the last attempt of a loop, kept so that later laps need not
// run it again. Without this, a replay would cost the product of all layers.
type reusable struct {
	site   *site
	from   int // the first lap that may use it
	result *value
	hits   int
	took   float64
	before attempt
	after  gap
	doubt  doubt
}

// attempt makes a call in a replay.
func (e *evaluator) attempt(f *frame, c call) *value {
	t, lap := e.trial, f.lap(c.site.block)
	// We may have lost which reader that is, or that it is the one under the body.
	e.st.gap.rewound = e.st.gap.rewound || f.fn.own && (c.site.Name == "Seek" || c.site.Name == "os:File.Seek")
	if lap == nil {
		if f == t.level && e.asksOtherwise(t.stack[f.depth], c) {
			return e.results(c, e.fresh1(), hidden)
		}
		return e.dispatch(c)
	}
	loop := &f.fn.code.Loops[f.fn.code.Blocks[c.site.block].Loop]
	measured := t.measures(f, loop)
	if f == t.level && c.site == t.stack[f.depth].site {
		t.noteLapAfterSuccess(e.st, f, 1)
	}
	// Now and then the measured loop runs one for real, in case it reads a counter.
	if r := f.reuse; r != nil && r.site == c.site && lap.count > 0 && lap.count >= r.from && (!measured || lap.count%16 != 0) {
		t.hit(e, r.before, r.hits)
		e.st.now, e.st.gap, e.st.doubt = e.st.now+r.took, r.after, r.doubt
		return r.result
	}
	hits, now, start, effects, counter := e.st.hits, e.st.now, e.steps, f.effects, t.oldestCounter
	f.effects, t.oldestCounter = 0, math.MaxInt
	if measured {
		t.countsAt = 0
	}
	v := e.dispatch(c)
	counts := t.oldestCounter < start
	// An attempt that counts for itself, or that holds the wait, differs each time.
	made := e.st != nil && e.st.hits > hits
	if measured && made && (f.effects&waits != 0 && e.st.hits == hits+1 || counts && e.steps-start < 10*cheap) {
		t.varying, f.reuse = append(t.varying, c.site), nil
	}
	if measured && made && t.countsAt > f.depth { // the next lap may show that test to be no count
		f.reuse = nil
	} else if made && !slices.Contains(t.varying, c.site) && (measured || t.laps[loop] > 0) {
		f.reuse = &reusable{site: c.site, result: v, hits: e.st.hits - hits, took: e.st.now - now, after: e.st.gap, doubt: e.st.doubt}
		if n := len(t.attempts); n > 0 {
			f.reuse.before = t.attempts[n-1]
		}
		// It takes a second run to see whether the attempt tests a number that
		// changes, or whether a key that differs from the first is new each time.
		args, _ := c.kinds()
		t.exits = t.exits || measured && counts // the count that is skipped may be what ends it
		if measured && (counts || strings.Contains(args, string(rune(ir.Int))) || f.reuse.before.freshKey || t.adopting) {
			f.reuse.from = 3
		}
	}
	f.effects, t.oldestCounter = f.effects|effects, min(t.oldestCounter, counter)
	return v
}

// asksOtherwise reports whether a call is of the same function of the user's as a
// live frame is calling, but with other arguments: a second choice, or a second question.
func (e *evaluator) asksOtherwise(live *frame, c call) bool {
	first := live.site
	if c.site == first || c.site.Op != first.Op || c.site.Name != first.Name || len(c.args) != len(first.Args) || !e.trial.stack[min(live.depth+1, len(e.trial.stack)-1)].fn.own {
		return false
	}
	for i, arg := range c.args {
		kind, was := c.kindOf(i), live.get(e, first.Args[i])
		// A number may count the attempts, and a request or a body may be built again.
		named := kind == ir.String || kind == ir.Struct && i > 0 || kind == ir.Pointer && (arg.blank() || arg.object() != nil && arg.object().born < live.born)
		if named && arg.identity() != was.identity() {
			return true
		}
	}
	return false
}

// strays reports whether a branch leaves the way to the call only because a
// replay takes local work to succeed, while the call is made when it fails.
func (t *trial) strays(e *evaluator, f *frame, block int32, holds bool) bool {
	test, taken, other := f.fn.condition(block)
	if f == t.level || test == nil || f.progress != e.st.progress || !e.onPath[f.fn] {
		return false
	}
	if test.Op != ir.Binary || test.Args[1] >= 0 || f.fn.code.Consts[^test.Args[1]].Kind != ir.ConstZero || !f.get(e, test.Args[0]).isNil() {
		return false
	}
	if !holds {
		taken, other = other, taken
	}
	return slices.ContainsFunc(t.stack[1:], func(live *frame) bool {
		return live.fn == f.fn && f.fn.leadsTo(other, live.site.block) && !f.fn.leadsTo(taken, live.site.block)
	})
}
