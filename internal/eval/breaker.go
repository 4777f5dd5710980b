package eval

import (
	"slices"
	"strconv"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// A guard is a breaker that has let the current path in.
type guard struct {
	next    *guard
	count   int
	id      string
	name    *value  // where the name is the breaker
	obj     *object // otherwise
	field   *path   // of obj, if it is only a part of that
	lib     string  // "" if it is hand-written
	use     *site
	ask     *site // the call of a hand-written one's method
	wraps   bool  // that method runs the guarded func
	tally   bool  // and counts its errors
	pass    int
	builtin bool // a library uses it
	// It holds while the frame with this depth and birth runs.
	depth, born int
	looped      bool // the breaker is older than a loop that uses it
}

func (g *guard) len() int {
	if g == nil {
		return 0
	}
	return g.count
}

// is reports whether v points to the guard's breaker.
func (g *guard) is(v *value) bool {
	return g.obj != nil && v.object() == g.obj && v.refs[0].path == g.field
}

func (e *evaluator) newGuard(breaker *value) *guard {
	g := &guard{next: e.st.guards, count: e.st.guards.len() + 1, use: e.ownSite(), ask: e.top.site}
	var from *object
	for _, r := range breaker.refs {
		if r.obj != nil && (from == nil || r.obj.born > from.born) {
			from = r.obj
		}
	}
	switch {
	case from != nil:
		g.obj, g.id = from, strconv.Itoa(from.id)
		if g.field = breaker.refs[0].path; g.field != nil {
			g.id += "." + g.field.name
		}
		if len(breaker.refs) > 1 || breaker.has(open) {
			g.id += "?" // one of several
		}
	case breaker.atoms&(isText|isZero) != 0:
		g.name, g.id = breaker, "name "+breaker.template()
	default:
		g.name, g.id = unknown, "unknown "+strconv.FormatUint(breaker.identity(), 36)
	}
	return g
}

func (e *evaluator) pushGuard(g *guard, within *frame) {
	e.objects++
	g.depth, g.born, g.pass = within.depth, within.born, e.objects
	if g.obj != nil {
		g.obj.uses++
		for f := e.top; f != nil; f = f.parent {
			lap := f.lap(f.site.block)
			g.looped = g.looped || lap != nil && lap.start > g.obj.born
		}
	}
	e.st.guards = g
}

// enterBreaker implements model.Enter.
func enterBreaker(e *evaluator, c call) *value {
	e.top.effects |= builds
	g := e.newGuard(c.arg(0).unbox())
	g.lib = e.top.fn.pkg.path
	caller := e.top
	for caller.fn.pkg.model && caller.parent != nil {
		caller = caller.parent
	}
	g.builtin = !caller.fn.pkg.own
	if t := e.trial; t != nil {
		if t.outcome != callpath.BreakerOpen || !slices.ContainsFunc(e.guards, func(h *guard) bool { return h.id == g.id }) {
			return yes
		}
		t.hit(e, attempt{refused: true}, t.unit)
		return zero
	}
	if own := e.top.ownFrame(); own != nil {
		e.pushGuard(g, own)
	}
	return unknown
}

// leaveBreaker implements model.Leave.
func leaveBreaker(e *evaluator, c call) *value {
	e.top.effects |= builds
	id := e.newGuard(c.arg(0).unbox()).id
	if g := e.st.guards; g != nil && g.id == id {
		e.st.guards = g.next
	}
	if t := e.trial; t != nil && (t.counted[id] == nil || t.countedAt == e.st.hits) {
		if t.counted == nil {
			t.counted = map[string]*value{}
		}
		t.counted[id], t.countedAt = join(t.counted[id], c.arg(1)), e.st.hits
	}
	return zero
}

func (e *evaluator) activeGuards(stack []*frame) []*guard {
	e.guards = nil
	for g := e.st.guards; g != nil; g = g.next {
		live := g.depth < len(stack) && stack[g.depth].born == g.born
		if live && g.lib == "" && !g.wraps {
			// A breaker that is only asked does not make the call itself.
			live = !slices.ContainsFunc(stack[1:], func(f *frame) bool {
				return f.fn.code.Flags&ir.IsMethod != 0 && f.regs[0] != nil && g.is(f.regs[0])
			})
		}
		if live && !slices.ContainsFunc(e.guards, func(h *guard) bool { return h.id == g.id }) {
			e.guards = append(e.guards, g)
		}
	}
	return e.guards
}

func (e *evaluator) describeBreakers(p *callpath.Path, guards []*guard, r *replays, stack []*frame) {
	for _, g := range guards {
		b := callpath.Breaker{ID: g.id, Library: g.lib, Pos: g.use.pos(), Use: g.use.pos(), Pass: g.pass}
		if g.obj != nil {
			b.Keyed = g.obj.keyed || g.id[len(g.id)-1] == '?'
			b.PerItem = g.obj.perItem
			if g.obj.made != nil {
				b.Pos = g.obj.made.pos()
			}
		} else if name, ok := g.name.literal(); ok {
			b.Name = name
		} else {
			b.Keyed = true
		}
		b.Builtin = g.builtin
		for o, t := range r {
			if o := callpath.Outcome(o); t != nil && o != callpath.OK && o != callpath.BreakerOpen {
				judge(&b, g, o, t, r[callpath.OK])
			}
		}
		if g.lib == "" && b.Counts == 0 && (b.Misses == 0 || !g.tally) {
			continue // it has the shape of a breaker, but does not work as one
		}
		p.Breakers = append(p.Breakers, b)
		if g.obj != nil && !g.obj.settled && !g.looped {
			e.watchLifetime(g.obj, p, stack)
		}
	}
}

func judge(b *callpath.Breaker, g *guard, o callpath.Outcome, t, success *trial) {
	if g.lib == "" {
		judgeHandmade(b, g, o, t, success)
		return
	}
	switch failed := t.counted[g.id]; {
	case failed == nil || failed.has(open):
	case failed.atoms == isTrue:
		b.Counts |= 1 << o
	case failed.atoms == isZero:
		b.Misses |= 1 << o
	}
}

// A lifetime is a breaker built by a function that is still running. If it does
// not outlive that function, it was built for one call.
type lifetime struct {
	obj     *object
	builder *frame
	path    *callpath.Path
	index   int
}

func (e *evaluator) watchLifetime(obj *object, p *callpath.Path, stack []*frame) {
	for _, f := range slices.Backward(stack[1:]) {
		if f.born <= obj.born {
			if f.ownFrame() != nil && (f.parent != nil || !e.root.ordered) {
				p.Breakers[len(p.Breakers)-1].Builder = f.ownFrame().site.pos()
				e.fresh = append(e.fresh, lifetime{obj, f, p, len(p.Breakers) - 1})
			}
			return
		}
	}
}

func (e *evaluator) judgeLifetimes(f *frame, result *value) {
	e.fresh = slices.DeleteFunc(e.fresh, func(l lifetime) bool {
		if l.builder == f && e.st != nil {
			l.path.Breakers[l.index].PerCall = l.obj.uses == 1 && !e.outlives(l.obj, f, result)
		}
		return l.builder == f
	})
}

// outlives reports whether anything can reach obj once f has returned.
func (e *evaluator) outlives(obj *object, f *frame, result *value) bool {
	found, seen := false, map[*value]bool{}
	search := func(v *value) bool {
		found = found || slices.ContainsFunc(v.refs, func(r ref) bool { return r.obj == obj })
		fresh := !seen[v]
		seen[v] = true
		return fresh && !found
	}
	e.visit(result, deepest, search)
	for _, other := range e.slots[1:] {
		if other.settled || other.born < f.born || other.escaped {
			e.visit(e.read(other), deepest, search)
		}
	}
	return found || obj.escaped
}
