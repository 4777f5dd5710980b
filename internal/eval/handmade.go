package eval

import (
	"slices"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// creditCaller makes the call of a hand-written breaker's constructor the line
// that builds it, as it is for a library's.
func (e *evaluator) creditCaller(fn *function, result *value, start int) {
	obj := result.object()
	if obj != nil && obj.born >= start && obj.typ != nil && obj.typ.pkg == fn.pkg && fn.code.Flags&(ir.IsMethod|ir.IsClosure) == 0 &&
		fn.own && e.top.fn.own && e.hasBreakerShape(obj.typ) {
		obj.made = e.top.site
	}
}

// isGuard reports whether v is a hand-written breaker around the replayed call.
func (e *evaluator) isGuard(v *value) bool {
	return slices.ContainsFunc(e.guards, func(g *guard) bool { return g.lib == "" && g.is(v) })
}

// refuse plays an open breaker, if c asks a hand-written one. Its state becomes
// unknown, and trial.sent ends the paths that it lets through.
func (t *trial) refuse(e *evaluator, c call) {
	if t.outcome == callpath.BreakerOpen && slices.ContainsFunc(e.guards, func(g *guard) bool { return g.lib == "" && g.ask == c.site }) {
		t.refusing = true
		e.forget(c.arg(0), ^uint64(0), 1)
		t.hit(e, attempt{refused: true}, t.unit)
	}
}

// judgeHandmade reads the verdict on an outcome from what became of the breaker's counter.
func judgeHandmade(b *callpath.Breaker, g *guard, o callpath.Outcome, t, success *trial) {
	reset := false
	for field, bumped := range t.bumped {
		if field.obj == g.obj && field.path.within(g.field) && !success.bumped[field] {
			if bumped {
				b.Counts |= 1 << o
				return
			}
			reset = true
		}
	}
	if reset {
		b.Misses |= 1 << o
	}
}

// countsErrors reports whether a method runs a func that can fail and then
// counts, itself or by way of other methods of its type.
func countsErrors(t *typeInfo, method *ir.Func) bool {
	var countsUp func(in ir.Instr, depth int) bool
	countsUp = func(in ir.Instr, depth int) bool {
		callee := t.pkg.funcs[in.Name]
		if in.Op != ir.Call || callee == nil || depth == 0 {
			return in.Op == ir.Store && in.Type == t.name && in.Kind == ir.Int && in.Args[1] >= 0
		}
		return hasInstr(callee, func(in ir.Instr) bool { return countsUp(in, depth-1) })
	}
	ran := false
	for _, block := range method.Blocks {
		for _, in := range block.Instrs {
			if ran && countsUp(in, 2) {
				return true
			}
			ran = ran || in.Op == ir.CallValue && in.Args[0] > 0 && int(in.Args[0]) < len(method.Params) && in.Sig[len(in.Sig)-1] == byte(ir.Error)
		}
	}
	return false
}
