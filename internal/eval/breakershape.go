package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// A part is a field of an object.
type part struct {
	obj  *object
	path *path
}

// noteCount records, in a replay, that an integer was set.
func (e *evaluator) noteCount(ptr *value, name string, v *value) {
	t := e.trial
	for _, r := range ptr.refs {
		if r.obj == nil {
			continue
		}
		t.oldestCounter = min(t.oldestCounter, r.obj.born)
		if slices.ContainsFunc(e.guards, func(g *guard) bool { return g.obj == r.obj }) {
			if t.bumped == nil {
				t.bumped = map[part]bool{}
			}
			field := part{r.obj, e.extend(r.path, name, 0)}
			t.bumped[field] = t.bumped[field] || !v.isZeroNumber()
		}
	}
}

// askHandmade notes a call that may ask a hand-written breaker for leave. The
// replays decide whether it is one.
func (e *evaluator) askHandmade(fn *function, recv *value) {
	if len(recv.refs) != 1 || recv.refs[0].obj == nil || len(fn.code.Results) == 0 {
		return
	}
	if slices.Equal(fn.code.Results, []ir.Kind{ir.Duration}) {
		return // a backoff counts failures too, but says how long to wait, not whether to call
	}
	obj, typ := recv.refs[0].obj, recv.refs[0].obj.typ
	if recv.refs[0].path != nil {
		typ = e.typeNamed(fn.code.Params[0].Type).base()
	}
	if typ == nil || !e.hasBreakerShape(typ) || e.top.ownFrame() == nil {
		return
	}
	if caller := e.top.fn.code; caller.Flags&ir.IsMethod != 0 && caller.Params[0].Type == fn.code.Params[0].Type {
		return // its own business
	}
	for g := e.st.guards; g != nil; g = g.next {
		if g.is(recv) && g.use != e.ownSite() && e.top.runsWithin(g) {
			return // it is being told the result
		}
	}
	wraps := fn.code.Takes(ir.Function)
	// The question is often put by a helper of the function that makes the call.
	if e.top.parent != nil && !wraps {
		e.pushGuard(e.newGuard(recv), e.top.parent)
		obj.uses--
	}
	g := e.newGuard(recv)
	g.wraps, g.tally = wraps, wraps && countsErrors(typ, fn.code)
	e.pushGuard(g, e.top)
}

func (f *frame) runsWithin(g *guard) bool {
	for f != nil && f.depth > g.depth {
		f = f.parent
	}
	return f != nil && f.born == g.born
}

// Its size tells a breaker from a connection or a service that also counts failures.
const (
	mostBreakerFields  = 24
	mostBreakerMethods = 20
)

func (e *evaluator) hasBreakerShape(t *typeInfo) bool {
	return t.breaker.decide(func() bool { return e.countsAndTimes(t) })
}

// countsAndTimes reports whether a type's methods count up and reset an integer,
// note a time, and measure against it.
func (e *evaluator) countsAndTimes(t *typeInfo) bool {
	decl := e.declaration(t)
	if decl == nil || t.pkg.model || len(decl.Fields) > mostBreakerFields || len(decl.Methods) > mostBreakerMethods {
		return false
	}
	var resets, notes, measures bool
	for _, m := range decl.Methods {
		fn := t.pkg.funcs[t.name+"."+m.Name]
		for b := 0; fn != nil && b < len(fn.Blocks); b++ {
			for _, in := range fn.Blocks[b].Instrs {
				stores := in.Op == ir.Store && in.Type == t.name
				atomic := in.Op == ir.Call && strings.Contains(in.Name, "atomic:") && strings.Contains(in.Name, "Store")
				asNumber := in.Op == ir.Call && strings.HasPrefix(in.Name, "time:Time.Unix")
				resets = resets || (stores && in.Kind == ir.Int || atomic) && in.Args[1] < 0 && fn.Consts[^in.Args[1]].Num == 0
				notes = notes || stores && in.Kind == ir.Time || asNumber || atomic && strings.Contains(in.Name, ":Value.")
				measures = measures || asNumber || in.Op == ir.Call && slices.Contains([]string{"time:Since", "time:Time.After", "time:Time.Before", "time:Time.Sub"}, in.Name)
			}
		}
	}
	return resets && notes && measures
}
