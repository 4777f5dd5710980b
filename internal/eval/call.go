package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// A call is what a callee is given.
type call struct {
	site     *site
	args     []*value
	captures *value
	mode     uint8
}

// arg returns an argument, or unknown if a model expects more than there are.
func (c call) arg(i int) *value {
	if i < len(c.args) {
		return c.args[i]
	}
	return unknown
}

// kinds returns the Kind of each argument and of each result.
func (c call) kinds() (args, results string) {
	args, results, _ = strings.Cut(c.site.Sig, ir.SigSplit)
	return args, results
}

func (c call) kindOf(i int) ir.Kind {
	if args, _ := c.kinds(); len(args) == len(c.args) {
		return ir.Kind(args[i])
	}
	return ir.Other
}

func (c call) on(receiver *value) call {
	c.args = append([]*value{receiver}, c.args[1:]...)
	return c
}

// callAt runs a call instruction.
func (e *evaluator) callAt(f *frame, s *site) *value {
	if (s.ranIn == f.id || e.trial != nil && f == e.trial.level) && f.inFinalLap() && !e.mayRevealMore(s) {
		if s.Dst >= 0 {
			return f.regs[s.Dst]
		}
		return nil
	}
	base := len(e.operands)
	for _, r := range s.Args {
		v := f.get(e, r)
		e.operands = append(e.operands, v)
	}
	args := slices.Clip(e.operands[base:])
	var v *value
	switch {
	case s.Mode == ir.Defer:
		e.st.defers = &deferred{e.st.defers, e.st.defers.len() + 1, f.depth, s, slices.Clone(args)}
	case s.Mode == ir.Go:
		e.spawn(f, call{site: s, args: args, mode: ir.Go})
	case e.trial != nil:
		v = e.attempt(f, call{site: s, args: args})
	default:
		v = e.dispatch(call{site: s, args: args})
	}
	e.operands = e.operands[:base]
	if e.st != nil {
		s.ranIn = f.id
	}
	return v
}

func (e *evaluator) runDefers(f *frame) {
	at := f.site
	for e.st != nil && e.st.defers != nil && e.st.defers.depth >= f.depth {
		d := e.st.defers
		e.st.defers, f.site = d.next, d.site
		e.dispatch(call{site: d.site, args: d.args, mode: ir.Defer})
	}
	f.site = at
}

// spawn runs a goroutine there and then. Its effects may or may not have
// happened when its parent goes on; a replay takes them to have.
func (e *evaluator) spawn(f *frame, c call) {
	if e.trial != nil && !e.onPath[f.fn] {
		return
	}
	before, first, starved := e.fork(e.st), len(e.found), e.starved
	e.dispatch(c)
	if e.starved > starved && e.trial == nil && f.fn.own {
		e.runLater(c)
	}
	if e.trial != nil {
		if e.st == nil {
			e.st = before
		}
		return
	}
	f.spawned = append(f.spawned, e.found[first:]...)
	if after := e.st; after != nil {
		e.joinHeaps(&before.heap, &after.heap)
	}
	e.st = before
}

// runLater queues a worker that found its channel empty, to run again once the
// senders have.
func (e *evaluator) runLater(c call) {
	switch {
	case c.site.Op == ir.Call && c.site.callee.own:
		e.queue(ref{fn: c.site.callee}, "", slices.Clone(c.args)...)
	case c.site.Op == ir.CallValue && len(c.args[0].refs) == 1 && c.args[0].refs[0].fn != nil && c.args[0].refs[0].fn.own:
		e.queue(c.args[0].refs[0], "", slices.Clone(c.args[1:])...)
	}
}

func (e *evaluator) dispatch(c call) *value {
	switch s := c.site; s.Op {
	case ir.Call:
		return e.callStatic(e.callee(s), c)
	case ir.CallValue:
		fn := c.args[0]
		c.args = c.args[1:]
		return e.callValue(fn, c)
	default:
		return e.callMethod(e.typeAt(s), s.Name, c)
	}
}

func (e *evaluator) callValue(v *value, c call) *value {
	e.top.effects |= dispatches
	refs := v.refs
	if notFunc := func(r ref) bool { return r.fn == nil }; slices.ContainsFunc(refs, notFunc) {
		refs = slices.DeleteFunc(slices.Clone(refs), notFunc)
	}
	refs = pinned(e, refs, func(r ref) any { return r.fn })
	n := len(refs)
	if n == 0 && v.isNil() {
		return e.results(c, unknown, 0)
	}
	if n == 0 || v.has(optional) || v.has(open) && v.has(item) {
		n++
	}
	return e.either(n, func(i int) *value {
		switch {
		case i < len(refs):
			c.captures = refs[i].val
			return opened(e.callStatic(refs[i].fn, c), v)
		case !v.has(open):
			return e.results(c, zero, 0)
		}
		e.applyAnyOption(c)
		if e.mayBeRetried(c) {
			return e.callWire("unseen", e.someFunc, c)
		}
		return e.opaque(e.someFunc, c)
	})
}

// opened marks a number as configured if the code that gave it could be swapped.
func opened(result, callee *value) *value {
	if callee.has(open) && result.atoms&isNumber != 0 {
		return result.with(open | preset)
	}
	return result
}

// callStatic calls a function that is known by name.
func (e *evaluator) callStatic(fn *function, c call) *value {
	switch {
	case fn.native != nil:
		return fn.native(e, c)
	case fn.custom != nil && fn.custom.Remote:
		return e.callWire("unread", fn, c)
	case !e.link(fn):
		return e.missing(fn, c)
	case fn.code.Flags&ir.IsMethod == 0 || len(c.args) == 0:
		return e.enter(fn, c)
	}
	recv, pointer := c.args[0], fn.code.Params[0].Kind == ir.Pointer
	switch {
	case fn.pkg.model && !pointer && c.site.Op == ir.Call && c.kindOf(0) == ir.Pointer:
		c = c.on(e.load1(recv))
	case pointer && recv.atoms&isStruct != 0:
		c = c.on(e.temporary(recv))
	case pointer && len(recv.refs) > 1 && (fn.pkg.model || fn.runs == 0 || fn.effects&callsRemote != 0):
		// One run for each object keeps its settings together.
		refs := pinned(e, recv.refs, func(r ref) any { return r.obj })
		refs = refs[:min(len(refs), e.room(fn))]
		return e.either(len(refs), func(i int) *value { return e.enter(fn, c.on(recv.only(refs[i]))) })
	}
	return e.enter(fn, c)
}

// callMethod calls a method of an interface value.
func (e *evaluator) callMethod(iface *typeInfo, name string, c call) *value {
	recv := c.args[0]
	if iface.isOwn() {
		e.top.effects |= dispatches
	}
	if recv.atoms&isStruct != 0 && recv.typ != nil { // the value of a type parameter, or an SDK's service
		return e.callOn(recv.typ, name, c)
	}
	if len(recv.refs) == 0 {
		return e.callUnknown(iface, name, c)
	}
	refs := pinned(e, recv.refs, func(r ref) any { return e.target(r.typ, name) })
	n := len(refs)
	if recv.has(optional) {
		n++
	}
	return e.either(n, func(i int) *value {
		if i == len(refs) {
			return e.results(c, zero, 0)
		}
		r := refs[i]
		one := recv.only(r)
		switch {
		case r.scope != nil:
			return e.contextMethod(r.scope, name, c)
		case r.typ != nil:
			return opened(e.callOn(r.typ, name, c.on(r.val.with(one.flags&(open|reply)))), one)
		case r.obj != nil && e.at(r).typ != nil:
			return e.callOn(e.typeNamed("*"+e.at(r).typ.name), name, c.on(one))
		}
		return e.callUnknown(iface, name, c)
	})
}

// callUnknown calls a method of an interface whose value is out of sight.
func (e *evaluator) callUnknown(iface *typeInfo, name string, c call) *value {
	if iface.name == "context:Context" {
		return e.contextMethod(e.anyScope, name, c)
	}
	var boxes []ref
	if iface.pkg != nil && c.args[0].has(open) {
		// A decorator is not known to wrap itself, and one that only passes the call on adds nothing.
		types := slices.DeleteFunc(slices.Clone(e.implementers(iface)), func(t *typeInfo) bool {
			return !e.link(e.target(t, name)) || e.top.runsMethodOf(t)
		})
		if len(types) > 1 && !slices.ContainsFunc(types, func(t *typeInfo) bool { return e.target(t, name).mayMatter() }) {
			return e.results(c, e.madeFrom(e.target(types[0], name), c), hidden)
		}
		for _, t := range pinned(e, types, func(t *typeInfo) any { return e.target(t, name) }) {
			some := pinned(e, e.someOf(t), func(v *value) any { return v.object() })
			for _, v := range some[:min(len(some), 2, e.room(nil))] {
				boxes = append(boxes, ref{typ: t, val: v})
			}
		}
	}
	if len(boxes) == 0 {
		return e.callStatic(e.target(iface, name), c)
	}
	return e.either(len(boxes), func(i int) *value { return e.callOn(boxes[i].typ, name, c.on(boxes[i].val)) })
}

// pinned keeps a replay to the choices that the live stack made, if it made any of these.
func pinned[T any](e *evaluator, choices []T, key func(T) any) []T {
	if e.trial == nil || len(choices) < 2 {
		return choices
	}
	if live := slices.DeleteFunc(slices.Clone(choices), func(c T) bool { return !e.onPath[key(c)] }); len(live) > 0 {
		return live
	}
	return choices
}

func (f *frame) runsMethodOf(t *typeInfo) bool {
	for ; f != nil; f = f.parent {
		if f.fn.code.Flags&ir.IsMethod != 0 && strings.TrimLeft(f.fn.code.Params[0].Type, "*") == t.base().name {
			return true
		}
	}
	return false
}

// callOn calls a method on a value of a known type, through embedded fields if need be.
func (e *evaluator) callOn(t *typeInfo, name string, c call) *value {
	m, via := e.member(t, name).method, e.member(t, name).via
	if m == nil && !t.isModel() {
		if f := e.unreadEmbedded(t); f != nil {
			via = []ir.Field{*f}
		}
	}
	recv := c.args[0]
	if len(via) > 0 {
		inner := e.typeNamed(via[0].Embedded)
		decl := e.declaration(inner)
		isInterface := decl != nil && decl.Interface || inner.name == "error"
		switch at := (&site{Instr: &ir.Instr{Name: via[0].Name}, typ: t.base(), fn: c.site.fn}); {
		case t.elem == nil:
			recv = e.fieldOf(recv, via[0].Name, ir.Other)
		case inner.elem != nil || isInterface || decl == nil:
			recv = e.loadAt(at, recv)
		default:
			recv, inner = e.address(at, recv, 0), e.typeNamed("*"+inner.name)
		}
		if isInterface || len(recv.refs) > 0 && recv.refs[0].obj == nil && recv.refs[0].fn == nil {
			if e.hops > deepestEmbedding {
				return e.results(c, unknown, hidden)
			}
			e.hops++
			defer func() { e.hops-- }()
			return e.callMethod(inner, name, c.on(recv))
		}
		return e.callOn(inner, name, c.on(recv))
	}
	if m != nil && !m.Pointer && t.elem != nil {
		recv = e.load1(recv)
	}
	return e.callStatic(e.target(t, name), c.on(recv))
}

// methodValue binds a method of a type, or of an interface, to its receiver.
func (e *evaluator) methodValue(t *typeInfo, name string, recv *value) ref {
	key := t.name + "." + name + "-fm"
	fn := e.funcs[key]
	if fn == nil {
		method := e.function(t.base().name + "." + name)
		fn = &function{name: key, local: method.local, pkg: method.pkg, hash: hashString(key), method: method}
		fn.native = func(e *evaluator, c call) *value {
			c.args = append([]*value{c.captures}, c.args...)
			if decl := e.declaration(t); t.elem == nil && (decl == nil || decl.Interface) {
				return e.callMethod(t, name, c)
			}
			return e.callOn(t, name, c)
		}
		e.funcs[key] = fn
	}
	return ref{fn: fn, val: recv}
}

// ask calls a method that takes nothing and gives one result.
func (e *evaluator) ask(recv *value, name string) *value {
	before := e.fork(e.st)
	at := &site{Instr: &ir.Instr{Op: ir.CallMethod, Sig: ir.SigSplit + string(rune(ir.String))}, fn: e.top.fn}
	v := e.callMethod(e.typeNamed(""), name, call{site: at, args: []*value{recv}, mode: ir.Defer})
	e.st = before
	return v
}

// enter runs a function's code, unless the budget says to pass it over.
func (e *evaluator) enter(fn *function, c call) *value {
	if !e.worthRunning(fn, c) {
		return e.passOver(fn, c)
	}
	fuel, start := e.fuel, e.steps
	novel := e.trial == nil && c.site.visits == 0 && !c.site.fn.pkg.model
	if novel {
		e.fuel = e.steps + fuelPerSite
		if e.root != nil {
			e.root.novel = append(e.root.novel, c.site)
		}
	}
	if e.trial == nil {
		if fn.code.Flags&ir.IsMethod != 0 && !fn.pkg.model && len(c.args) > 0 {
			e.askHandmade(fn, c.args[0])
		}
		c.site.visits++
		fn.reached = true
	} else if !fn.pkg.model {
		e.trial.refuse(e, c)
	}
	if e.trial != nil && fn.runs == 0 { // it must run once for us to learn what it costs
		limit := e.limit
		defer func() { e.limit = max(e.limit, min(limit+e.steps-start, e.trial.born+stepsPerReplay)) }()
	}
	v := e.invoke(fn, c, false)
	e.creditCaller(fn, v, start)
	// Slices and loops are followed loosely, which a parser's result cannot bear.
	if e.st != nil && e.top.fn.pkg.own && !fn.pkg.own && !fn.pkg.model && fn.effects&^dispatches == 0 && e.steps-start > 10*cheap {
		v = e.results(c, e.madeFrom(fn, c), hidden)
	}
	if novel {
		e.fuel = fuel + e.steps - start
	}
	return v
}

func (e *evaluator) invoke(fn *function, c call, shaped bool) *value {
	code, parent := fn.code, e.top
	e.steps++
	f := e.newFrame(fn, parent)
	f.born, f.mode, f.shaped, f.progress = e.steps, c.mode, shaped, e.st.progress
	for i := range min(len(code.Params), len(c.args)) {
		f.regs[i] = e.stamp(c.args[i].without(optional), code.Params[i].Kind)
	}
	if c.captures != nil {
		for i := range code.Captures {
			f.regs[len(code.Params)+i] = c.captures.elem(i)
		}
	}
	hops := e.hops
	fn.active, e.hops = fn.active+1, 0
	v := e.run(f, 0, 0)
	fn.active, e.hops = fn.active-1, hops

	fn.runs++
	fn.cost = max(fn.cost, e.steps-f.born)
	fn.effects |= f.effects
	fn.writes |= f.writes
	if parent != nil {
		parent.inherit(f)
	}
	if parent == nil && e.st == nil {
		e.st = e.last
	}
	if len(e.fresh) > 0 && e.trial == nil {
		e.judgeLifetimes(f, v)
	}
	e.spare = append(e.spare, f)
	return v
}

func (f *frame) inherit(callee *frame) {
	if f.effects |= callee.effects &^ waits; !callee.isGoroutine() {
		f.effects |= callee.effects
	}
	if callee.oldest < f.born {
		f.oldest = min(f.oldest, callee.oldest)
		f.writes |= callee.writes
	}
	if len(callee.spawned) > 0 && len(callee.fn.code.Results) > 0 { // it may hand back the channel
		f.spawned = append(f.spawned, callee.spawned...)
	}
}
