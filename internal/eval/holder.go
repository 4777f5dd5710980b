package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// describeContext tells where the context of a call began, and who had a better one to give it.
func (e *evaluator) describeContext(op *operation) callpath.Context {
	origin := op.scope.origin
	ctx := callpath.Context{Root: origin.root, Pos: origin.site.pos(), Implicit: origin.implicit}
	if origin.site == nil {
		return ctx
	}
	ctx.Func, ctx.Stopgap = origin.site.fn.name, origin.site.Name == "context:TODO"
	if origin.implicit { // the library at fault is the one that supplies the context
		args, _, _ := strings.Cut(origin.site.Sig, ir.SigSplit)
		ctx.Optional, ctx.Discarded = origin.optional, strings.ContainsRune(args, rune(ir.Context))
	}
	if origin.root != callpath.Background || ctx.Discarded {
		return ctx
	}
	// A package's variable stands for Background itself, in the function that reads it.
	shared := origin.site.fn.local == "init"
	maker := e.top
	for maker != nil && maker.born > origin.born && (!shared || !maker.fn.own || e.isGiven(maker, origin)) {
		maker = maker.parent
	}
	f, holder := e.holder(maker)
	if holder != nil && (origin.implicit || ctx.Stopgap || !f.overrules(holder)) && !e.isDetached(f) {
		ctx.Dropped = holder
		deadline := op.scope.deadline() // a helper that adds one makes the context for this call
		ctx.Kept = !shared && !origin.implicit && maker.ownFrame().fn != origin.site.fn && (deadline == nil || deadline.site == nil || deadline.site.fn != origin.site.fn)
	}
	return ctx
}

// isDetached reports whether the current call is meant to run apart from a frame: it
// is deferred, nobody waits for it, or it is made once for all callers.
func (e *evaluator) isDetached(f *frame) bool {
	for at := e.top; at != f; at = at.parent {
		spawner := at.parent.ownFrame()
		if at.mode == ir.Defer || at.runsOnce() || at.isGoroutine() && (spawner.fn.code.Flags&ir.Joins == 0 || spawner.fn.watches()) {
			return true
		}
	}
	return false
}

func (f *frame) runsOnce() bool {
	return strings.HasPrefix(f.fn.name, "sync:Once") || strings.HasSuffix(f.fn.pkg.path, "/singleflight") || f.fn.own && f.fn.lazy.decide(f.fn.isLazy)
}

// isLazy reports whether a function returns a field, which it sets only if it finds it nil.
func (fn *function) isLazy() bool {
	first := fn.code.Blocks[0].Instrs
	n := len(first)
	if n < 3 || len(fn.code.Results) == 0 || first[n-3].Op != ir.Load || first[n-2].Op != ir.Binary {
		return false
	}
	field := first[n-3]
	return field.Name != "" && field.Kind == fn.code.Results[0] && (field.Kind == ir.Pointer || field.Kind == ir.Interface) &&
		hasInstr(fn.code, func(in ir.Instr) bool { return in.Op == ir.Store && in.Name == field.Name && in.Type == field.Type })
}

// isGiven reports whether a frame got a context of some origin from its caller, or a request.
func (e *evaluator) isGiven(f *frame, origin *scope) bool {
	for i, p := range f.fn.code.Params {
		if p.Kind == ir.Context && e.scopeOf(f.get(e, ir.Reg(i))).origin == origin || p.Type == "*net/http:Request" && f.parent != nil {
			return true
		}
	}
	return false
}

// holder returns the innermost function of the user's, from f outwards, that is
// given a context that can end.
func (e *evaluator) holder(f *frame) (*frame, *callpath.Holder) {
	for ; f != nil; f = f.parent {
		if !f.fn.own {
			continue
		}
		params := f.fn.code.Params
		for i, p := range params {
			request := catalog.CarriesContext(p.Type, params[max(i-1, 0)].Type)
			if !request && p.Kind != ir.Context {
				continue
			}
			given := e.scopeOf(f.get(e, ir.Reg(i)))
			if !given.cancels {
				return nil, nil
			}
			return f, &callpath.Holder{
				Func: f.fn.name, Pos: f.fn.pos(), Call: f.site.pos(),
				Param: p.Name, Request: request, Used: p.Used, Deadline: given.deadline() != nil,
			}
		}
	}
	return nil, nil
}

// watches reports whether a function asks if a context is done. It then decides by itself what that ends.
func (fn *function) watches() bool {
	return fn.watching.decide(func() bool { return hasInstr(fn.code, asksIfDone) })
}

func asksIfDone(in ir.Instr) bool {
	return in.Op == ir.CallMethod && in.Type == "context:Context" && (in.Name == "Done" || in.Name == "Err")
}

// overrules reports whether a frame seems to mean its call to have another context: it has
// asked if its own is done, and so may be shutting down. A call in a loop is ordinary work.
func (f *frame) overrules(holder *callpath.Holder) bool {
	blocks, at := f.fn.code.Blocks, f.site
	asks := func(b ir.Block) bool { return slices.ContainsFunc(b.Instrs, asksIfDone) }
	l := blocks[at.block].Loop
	serves := l >= 0 && slices.ContainsFunc(blocks[f.fn.code.Loops[l].Head:f.fn.code.Loops[l].End], asks)
	return !holder.Request && !serves && (slices.ContainsFunc(blocks[:at.block], asks) || slices.ContainsFunc(blocks[at.block].Instrs[:at.index], asksIfDone))
}

// noteContexts keeps the contexts that a method of one of the user's interfaces is
// called with, for the implementations that the call is not followed into.
func (e *evaluator) noteContexts(iface *typeInfo, name string, c call) {
	for i, arg := range c.args {
		if c.kindOf(i) == ir.Context {
			if iface.contexts == nil {
				iface.contexts = map[string]*value{}
			}
			if iface.contexts[name] == nil {
				e.callers[name] = append(e.callers[name], iface)
			}
			iface.contexts[name] = join(iface.contexts[name], arg)
			return
		}
	}
}

// usualContext returns what a method is given through the interfaces that its type is converted to, or nil.
func (e *evaluator) usualContext(fn *function) (ctx *value) {
	for _, iface := range e.callers[fn.short()] {
		if fn.code.Flags&ir.IsMethod != 0 && e.isConverted(e.typeNamed(fn.code.Params[0].Type), iface, deepestEmbedding) {
			ctx = join(ctx, iface.contexts[fn.short()])
		}
	}
	return ctx
}
