package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// Calls are run in full, not summarised, so something must keep the cost in
// step with the size of the program. The first visit to a call site earns a
// fixed amount of fuel, which pays for running known code beneath it.
const (
	fuelPerSite   = 12_000
	stepsPerRoot  = 3_000_000
	stepsOffline  = 20_000 // for a root whose package calls nothing that reaches the network
	workPerRoot   = 3_000_000
	mostWasted    = 30_000
	cheap         = 120 // steps; such a function always runs
	deepestStack  = 120
	mostRecursion = 14 // in a replay, where recursion may be the retry
)

// ration returns the fuel for a new call site. It shrinks in a program that has
// taken far more steps than its size accounts for.
func (e *evaluator) ration() int { return fuelPerSite / (1 + 3*min(e.steps/(2_000_000+12*e.size), 2)) }

func (e *evaluator) worthRunning(fn *function, c call) bool {
	depth := 0
	if e.top != nil {
		depth = e.top.depth
	}
	switch {
	case depth >= deepestStack:
		return false
	case e.steps >= e.limit || e.trial == nil && e.work > workPerRoot:
		e.spent = e.spent || e.root != nil && e.trial == nil && e.top.root().fn.pkg.own
		return false
	case fn.pkg.model:
		return fn.active < mostRecursion
	case e.trial != nil:
		return e.worthReplaying(fn, c)
	case fn.active > 0:
		fansOut := c.mode == ir.Go && fn.active == 1 && c.site.inItemLoop()
		return fn.active < 4 && e.steps < e.fuel && (fansOut || e.differs(fn, c))
	case !fn.reached:
		return true
	case fn.isIdle(c):
		return false
	}
	return c.site.visits == 0 || e.steps < e.fuel || fn.cost <= cheap && e.steps < e.fuel+fuelPerSite
}

// isIdle reports whether earlier runs show a call to have nothing to tell.
func (fn *function) isIdle(c call) bool {
	switch {
	case fn.wasted > mostWasted && len(fn.code.Results) == 0 && (c.site.visits > 0 || !c.steers()):
		return true // such as a logger that can send its lines to a server
	case fn.effects&telling != 0 || fn.runs < 2 && fn.pkg.own:
		return false
	case c.site.visits == 0 && (fn.effects&dispatches != 0 && c.givesCode() || !fn.pkg.own && c.site.fn.own && c.givesOwnMethods()):
		return false
	case len(fn.code.Results) == 0:
		return fn.writes == 0 || fn.cost > cheap
	}
	return fn.cost > cheap && !returnsSettings(fn)
}

// steers reports whether a call can make its callee act in a new way: it starts a goroutine, or passes a func or a context.
func (c call) steers() bool {
	args, _ := c.kinds()
	return c.mode == ir.Go || strings.ContainsAny(args, string([]byte{byte(ir.Function), byte(ir.Context)}))
}

// A pathKind is what tells the paths to one call apart, as far as findings go.
type pathKind struct {
	site, client, context ir.Pos
	retries               int
	dropped, fansOut      bool
}

func (e *evaluator) noteKind(p *callpath.Path) {
	kind := pathKind{p.Site, p.Client.Pos, p.Context.Pos, len(p.Retries), p.Context.Dropped != nil, p.Fanout != nil}
	if !e.kinds[kind] {
		e.kinds[kind] = true
		e.discoveries++
	}
}

// givesCode reports whether a call passes funcs or interface values.
func (c call) givesCode() bool {
	for i, arg := range c.args {
		if kind := c.kindOf(i); len(arg.refs) > 0 && (kind == ir.Function || kind == ir.Interface || kind == ir.Pointer && i == 0) {
			return true
		}
		if len(arg.fields) > 0 && slices.ContainsFunc(arg.fields[0].val.refs, func(r ref) bool { return r.fn != nil }) {
			return true
		}
	}
	return false
}

// givesOwnMethods reports whether a call passes a context, and one of the user's types in an interface.
func (c call) givesOwnMethods() bool {
	args, _ := c.kinds()
	return strings.ContainsRune(args, rune(ir.Context)) && slices.ContainsFunc(c.args, func(v *value) bool { return len(v.refs) > 0 && v.refs[0].typ.isOwn() })
}

// mayRevealMore reports whether a call in a loop is worth running again on the
// final lap: a flush does nothing until earlier laps have filled its buffer.
func (e *evaluator) mayRevealMore(s *site) bool {
	fn := s.callee
	if s.Op == ir.CallValue {
		if refs := e.top.get(e, s.Args[0]).refs; len(refs) == 1 {
			fn = refs[0].fn
		}
	}
	return e.trial == nil && fn != nil && fn.own && fn.effects&callsRemote == 0 && fn.cost <= cheap && slices.Contains(fn.visited, false)
}

// room returns how many objects a call may be run for. Choices nest, so the
// outer ones use it up. A model's is the last choice on its path, and decisive.
func (e *evaluator) room(fn *function) int {
	if fn != nil && fn.pkg.model {
		return mostInstances
	}
	return mostInstances / e.width
}

// mayMatter reports whether a function is worth running where it is only one
// guess among several.
func (fn *function) mayMatter() bool {
	return fn.runs == 0 || fn.effects&(callsRemote|waits) != 0 || slices.ContainsFunc(fn.code.Results, func(k ir.Kind) bool {
		return k == ir.Duration || k == ir.Pointer || k == ir.Interface || k == ir.Context
	})
}

// returnsSettings reports whether a function's result may be a policy, a
// timeout or a count, and not just text or a verdict.
func returnsSettings(fn *function) bool {
	return fn.cost < 10*cheap && slices.ContainsFunc(fn.code.Results, func(k ir.Kind) bool {
		return k == ir.Duration || k == ir.Pointer || k == ir.Struct || k == ir.Function || k == ir.Interface
	})
}

// differs tells a helper or decorator that is used twice on one path from plain
// recursion: it is given other code or another receiver.
func (e *evaluator) differs(fn *function, c call) bool {
	for f := e.top; f != nil; f = f.parent {
		if f.fn != fn {
			continue
		}
		same := true
		for i, p := range fn.code.Params {
			if p.Kind == ir.Function || p.Kind == ir.Interface || i == 0 && fn.code.Flags&ir.IsMethod != 0 {
				same = same && sameCode(c.arg(i), f.get(e, ir.Reg(i)))
			}
		}
		for i := range fn.code.Captures {
			same = same && (c.captures == nil || sameCode(c.captures.elem(i), f.get(e, ir.Reg(len(fn.code.Params)+i))))
		}
		if same {
			return false
		}
	}
	return true
}

func sameCode(a, b *value) bool {
	if len(a.refs) > 0 && len(b.refs) > 0 {
		x, y := a.refs[0], b.refs[0]
		// An adapter is one closure, whatever func it has captured.
		return x.sameTarget(y) && (x.fn == nil || x.val == nil || y.val == nil ||
			slices.EqualFunc(x.val.fields, y.val.fields, func(v, w field) bool { return sameCode(v.val, w.val) }))
	}
	return a.atoms&isStruct == 0 || a.identity() == b.identity()
}

func (e *evaluator) worthReplaying(fn *function, c call) bool {
	if e.onPath[fn] || fn.active > 0 && e.onPath[e.top.fn] && e.callsBack(fn, e.top.fn) {
		if fn.active >= mostRecursion {
			e.trial.cut = true
		}
		return fn.active < mostRecursion
	}
	if fn.active > 2 {
		return false
	}
	switch {
	case e.isGuard(c.arg(0)), fn.mayExit(): // it is told the result, or may end the program for it
		return true
	case fn.runs > 0 && len(fn.code.Results) == 0 && fn.writes == 0 && fn.effects&(waits|builds) == 0:
		return false
	case fn.runs > 0 && fn.cost <= cheap || fn.effects&(waits|callsRemote) == waits:
		return true
	case e.steps > e.limit-e.trial.allowance/2 && !e.trial.mayDecide(fn, c): // keep the rest for reaching the call
		return false
	case fn.runs == 0:
		return true
	}
	// A verdict on an error matters for nil too: it shows that success ends the loop.
	verdict := slices.Contains(fn.code.Results, ir.Bool)
	for i, arg := range c.args {
		if kind := c.kindOf(i); kind == ir.Function || kind == ir.Error && (verdict || !arg.isNil()) || fn.effects&callsRemote == 0 && e.taint(arg) != 0 {
			return len(fn.code.Results) > 0 || kind == ir.Function || fn.writes != 0
		}
	}
	return fn.effects&callsRemote == 0 && (returnsSettings(fn) || fn.effects&builds != 0 && len(fn.code.Results) > 0)
}

// mayExit reports whether a function of the user's is a helper like die or must.
func (fn *function) mayExit() bool {
	exits := func(in ir.Instr) bool {
		return in.Op == ir.Panic || (in.Op == ir.Call || in.Op == ir.CallMethod) && catalog.NeverReturns(ir.Base(in.Name))
	}
	return fn.own && fn.effects&callsRemote == 0 && len(fn.code.Results) == 0 && fn.exiting.decide(func() bool { return hasInstr(fn.code, exits) })
}

// mayDecide reports whether a call may be the test of a failure, or choose the wait.
func (t *trial) mayDecide(fn *function, c call) bool {
	args, _ := c.kinds()
	return slices.Contains(fn.code.Results, ir.Duration) || strings.ContainsRune(args, rune(ir.Error)) && len(fn.code.Results) > 0 || c.site.Op == ir.CallValue
}

// passOver stands in for a function that has code but is not run.
func (e *evaluator) passOver(fn *function, c call) *value {
	if e.trial != nil && (e.onPath[fn] || e.steps >= e.limit) {
		return e.stop()
	}
	e.top.effects |= fn.effects
	if e.trial != nil && fn.effects&callsRemote != 0 {
		e.st.gap.calledAt = e.trial.level.site
	}
	if e.trial == nil {
		// A loop that reconnects is often reached only from under the call that connects.
		if f := e.top; fn.active > 0 && f.fn != fn && f.fn.own && f.fn.queued == 0 && len(f.fn.code.Captures) == 0 && f.lap(c.site.block) != nil && e.mayRepeat(f) {
			e.queue(ref{fn: f.fn}, "", slices.Clone(f.regs[:len(f.fn.code.Params)])...)
		}
		for i, arg := range c.args {
			if c.kindOf(i) == ir.Function {
				e.handOver(arg, c)
			} else if c.kindOf(i) == ir.Interface && (fn.fills || fn.effects&decodes != 0) {
				e.loosen(arg, 0)
			} else if fn.writes != 0 {
				e.forget(arg, fn.writes, 2)
			}
		}
	}
	from := e.madeFrom(fn, c)
	if first := e.firstResult(c.site); first != nil && !from.has(reply) {
		return first
	}
	if from.has(reply) && e.trial.failing() && fn.effects&callsRemote == 0 {
		return e.results(c, from, hidden|reply) // it may pass the failure on
	}
	if params := len(fn.code.Params); params == 0 || params == 1 && fn.code.Flags&ir.IsMethod != 0 {
		return e.results(c, from, hidden|setup) // no input of its caller's goes into it
	}
	return e.results(c, from, hidden)
}

// firstResult returns, in a replay, what a call gave on the way to the first
// attempt, with its error cleared. That is better than nothing for a client, but
// not for a body, which the first attempt has read.
func (e *evaluator) firstResult(s *site) *value {
	if e.trial == nil || s.Dst < 0 || !e.onPath[s.fn] {
		return nil
	}
	i := slices.IndexFunc(e.trial.stack[1:], func(live *frame) bool { return live.fn == s.fn })
	_, results, _ := strings.Cut(s.Sig, ir.SigSplit)
	if i < 0 || results == "" || ir.Kind(results[0]) != ir.Pointer && ir.Kind(results[0]) != ir.Interface {
		return nil
	}
	v, usable := e.trial.stack[1+i].regs[s.Dst], true
	e.visit(v, 3, func(part *value) bool {
		usable = usable && !e.isReader(part)
		return usable
	})
	switch n := len(results); {
	case v == nil || !usable:
		return nil
	case n > 1 && ir.Kind(results[n-1]) == ir.Error:
		return setElement(v, n-1, zero)
	}
	return v
}

// forget opens the fields that a function is known to set.
func (e *evaluator) forget(v *value, writes uint64, depth int) { e.replace(v, writes, depth, doubtful) }

func (e *evaluator) replace(v *value, writes uint64, depth int, with func(*value) *value) {
	for _, r := range v.unbox().refs {
		if r.obj == nil || depth == 0 || r.obj.typ == nil || r.path != nil {
			continue
		}
		content, decl := e.at(r), e.declaration(r.obj.typ)
		if decl == nil {
			continue
		}
		for _, f := range decl.Fields {
			if writes&fieldBit(f.Name) != 0 {
				e.put(r.obj, e.extend(nil, f.Name, 0), with(content.field(f.Name)))
			} else {
				e.replace(content.field(f.Name), writes, depth-1, with)
			}
		}
	}
}
