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
	// A function that is given a duration may leave its sleep to a goroutine.
	if e.trial != nil && !e.onPath[f.fn] && (f.fn.pkg.model || !f.fn.code.Takes(ir.Duration)) {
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
	if t := e.trial; t != nil && t.assumed.repeats(e, c) {
		t.hit(e, attempt{}, t.assumed.hits)
		return t.assumed.result
	}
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
		if recv.atoms&isZero != 0 && e.noneIsTimed(recv) { // then it does not matter which of them a nil test chose
			recv = &value{refs: recv.refs, flags: recv.flags, origin: recv.origin}
		}
		return e.either(len(refs), func(i int) *value { return e.enter(fn, c.on(recv.only(refs[i]))) })
	}
	return e.enter(fn, c)
}

// noneIsTimed reports whether v holds only HTTP clients that have no timeout, and nothing of the user's or unknown that could add one.
func (e *evaluator) noneIsTimed(v *value) bool {
	none := !slices.ContainsFunc(v.refs, func(r ref) bool { return r.obj == nil || r.obj.typ == nil || r.obj.typ.name != "net/http:Client" })
	e.visit(v, 3, func(part *value) bool {
		timed := func(f field) bool { return strings.HasSuffix(f.name, "Timeout") && !f.val.isZeroNumber() }
		custom := func(r ref) bool { return r.typ != nil && !r.typ.isModel() && e.hasMethod(r.typ, "RoundTrip") }
		transport := part.get("Transport")
		none = none && !slices.ContainsFunc(part.fields, timed) && !slices.ContainsFunc(part.refs, custom) && (transport == nil || !transport.has(open))
		return none
	})
	return none
}

// enter runs a function's code, unless the budget says to pass it over.
func (e *evaluator) enter(fn *function, c call) *value {
	if !e.worthRunning(fn, c) {
		return e.passOver(fn, c)
	}
	situation := e.situation(fn, c)
	if before := e.situations[situation]; before != nil {
		return e.passOverAgain(fn, c, before)
	}
	fuel, start, replayed, discoveries := e.fuel, e.steps, e.replayed, e.discoveries
	novel := e.trial == nil && c.site.visits == 0 && !c.site.fn.pkg.model
	if novel {
		e.fuel = e.steps + e.ration()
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
	if e.trial == nil && !fn.pkg.own {
		v = e.doubtFailure(fn, c, v)
	}
	if e.discoveries > discoveries {
		fn.wasted = 0
	} else if e.trial == nil {
		fn.wasted += e.steps - start + e.replayed - replayed
	}
	e.creditCaller(fn, v, start)
	if e.trial != nil && e.st != nil && e.top == e.trial.level && fn.own && fn.writes != 0 && !e.onPath[fn] && e.onPath[c.arg(0).object()] {
		e.st.gap.calledAt = c.site // it changes the client
	}
	// Slices and loops are followed loosely, which a parser's result cannot bear.
	if e.st != nil && e.top.fn.pkg.own && !fn.pkg.own && !fn.pkg.model && fn.effects&telling == 0 && e.steps-start > 10*cheap {
		v = e.results(c, e.madeFrom(fn, c), hidden)
	}
	if novel {
		e.fuel = fuel + e.steps - start
	}
	if situation != 0 && e.st != nil && e.discoveries == discoveries {
		e.situations[situation] = e.forAnyRoot(v)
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

	if len(v.fields) > 0 && v.atoms == isList && len(code.Results) == 1 && len(v.fields[0].val.refs) > 0 && v.fields[0].val.refs[0].fn != nil {
		f.effects |= builds // a list of options
	}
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
	if results := callee.fn.code.Results; callee.sizeTested && callee.fn.own && len(results) == 1 && (results[0] == ir.Error || results[0] == ir.Bool) {
		f.sizeTested = true // by a validator
	}
	if callee.oldest < f.born {
		f.oldest = min(f.oldest, callee.oldest)
		f.writes |= callee.writes
	}
	if len(callee.spawned) > 0 && len(callee.fn.code.Results) > 0 { // it may hand back the channel
		f.spawned = append(f.spawned, callee.spawned...)
	}
}
