package eval

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// A root is a function that is run from outside: an initializer, a main, a
// callback, or one that nothing in sight has reached.
type root struct {
	target  ref
	args    []*value // of a goroutine
	entry   callpath.Entry
	forced  []bool // for each block of the function, whether to enter it whatever the test before it says
	ordered bool   // nothing else runs before it ends, so its writes replace

	// Of the receivers that a method may have, the one to use, and how many there are.
	instance, instances int

	paths    []*callpath.Path
	relevant bool
	spent    bool
	ran      int // the number of its last run
	// What it relied on, and the call sites that it was the first to visit.
	reads []*object
	types []*typeInfo
	novel []*site
}

// stale reports whether later roots have changed what r relied on.
func (r *root) stale() bool {
	return slices.ContainsFunc(r.reads, func(obj *object) bool { return obj.changed > r.ran }) ||
		slices.ContainsFunc(r.types, func(t *typeInfo) bool { return t.grew > r.ran })
}

// runAll runs the roots of some of the user's packages.
func (e *evaluator) runAll(own []*ir.Package) {
	var mains []*pkg
	for _, code := range own {
		if p := e.pkgs[code.Path]; p.main {
			mains = append(mains, p)
		} else {
			e.runRoot(&root{target: ref{fn: e.function(p.path + ":init")}, ordered: true})
		}
	}
	var writes []change
	for _, p := range mains {
		writes = append(writes, e.runProgram(p, len(mains) > 1)...)
	}
	for _, w := range writes {
		w.obj.base = unordered(w.obj.base, w.val, deepest)
	}
	first := len(e.roots)
	e.runCallbacks(0)
	e.runUnreached(own)
	e.runCutShort(own)
	e.settle(e.roots[first:])
}

const mostRootsPerFunc = 4

// queue adds a callback, unless it is already there with the same captures.
func (e *evaluator) queue(target ref, route string, args ...*value) {
	id := mix(target.fn.hash, hashString(route))
	if target.val != nil {
		id = mix(id, target.val.identity())
	}
	if e.queued[id] || target.fn.queued >= mostRootsPerFunc && route == "" {
		return
	}
	e.queued[id] = true
	target.fn.queued++
	e.callbacks = append(e.callbacks, &root{target: target, args: args, entry: callpath.Entry{Program: e.program, Route: route}})
}

// runCallbacks runs the queued roots from the given one on, and those that they queue.
func (e *evaluator) runCallbacks(from int) {
	for i := from; i < len(e.callbacks); i++ {
		e.runRoot(e.callbacks[i])
	}
	e.callbacks = e.callbacks[:from]
}

// settle runs again the roots whose view has gone stale.
func (e *evaluator) settle(roots []*root) {
	pending := len(e.callbacks)
	for _, r := range roots {
		if !r.ordered && r.relevant && r.stale() {
			for _, s := range r.novel {
				s.visits = 0
			}
			e.runRoot(r)
		}
	}
	e.runCallbacks(pending)
}

func (e *evaluator) runRoot(r *root) {
	fn := r.target.fn
	if fn.method != nil {
		fn = fn.method
	}
	// A helper for tests would hide what it calls from the roots that follow.
	if e.ctx.Err() != nil || !e.link(fn) || fn.pkg.helps && fn.local != "init" && !strings.HasSuffix(fn.code.File, "_test.go") {
		return
	}
	if r.ran == 0 {
		e.roots = append(e.roots, r)
	}
	e.runs++
	r.entry.Func, r.entry.Pos = fn.name, fn.pos()
	r.ran, r.reads, r.types, r.novel = e.runs, nil, nil, nil
	e.root, e.st, e.last, e.found, e.unbound, e.fresh, e.spent = r, e.newState(), nil, nil, nil, nil, false
	e.limit, e.fuel, e.width = e.steps+stepsPerRoot, e.steps+fuelPerSite, 1+min(r.instance, 1)
	if e.work = 0; !fn.pkg.online {
		e.limit = e.steps + stepsOffline
	}
	defer e.recoverFrom(r)

	args, captures := e.arguments(r, fn)
	fn.reached = true
	result := e.invoke(fn, call{site: e.entrance, args: args, captures: captures}, false)
	r.relevant = fn.effects&^decodes != 0
	if e.st != nil {
		e.giveBack(fn, result)
		e.commit(1, r.ordered)
	}
	e.commitReplaced()
	for _, u := range e.unbound {
		u.finish()
	}
	r.paths, r.spent = update(r.paths, e.found), e.spent && fn.pkg.online
}

// update replaces the paths of an earlier run. One that the new run had no fuel
// to reach again is kept.
func update(old, found []*callpath.Path) []*callpath.Path {
	if len(old) == 0 {
		return found
	}
	reached := map[[2]ir.Pos]bool{}
	key := func(p *callpath.Path) [2]ir.Pos {
		if n := len(p.Retries); n > 0 {
			return [2]ir.Pos{p.Site, p.Retries[n-1].Use}
		}
		return [2]ir.Pos{p.Site, p.Stack[max(len(p.Stack)-3, 0)].Pos}
	}
	for _, p := range found {
		reached[key(p)] = true
	}
	return append(found, slices.DeleteFunc(old, func(p *callpath.Path) bool { return reached[key(p)] })...)
}

// giveBack hands a root's results to its unseen caller, which may set their exported fields.
func (e *evaluator) giveBack(fn *function, result *value) {
	if fn.pkg.main || !isExported(fn.short()) {
		return
	}
	e.top = &frame{fn: fn, site: e.entrance}
	if len(fn.code.Results) > 1 {
		result = result.elem(0)
	}
	for _, r := range result.unbox().refs {
		if r.obj == nil || r.obj.typ == nil || r.obj.made == nil && r.obj.settled { // a library's shared default is not the caller's
			continue
		}
		r.obj.escaped = true
		was := e.at(r)
		now := configurable(was)
		for _, f := range was.fields {
			// A part that holds other parts is there to be used, not replaced.
			if part := f.val.object(); part != nil && part.typ != nil && !part.typ.isModel() {
				now = now.set(f.name, f.val)
			}
		}
		for _, name := range e.settable(r.obj.typ) {
			now = now.set(name, configurable(was.field(name)))
		}
		e.put(r.obj, r.path, now)
	}
}

// settable returns the fields of a type that an exported method sets to its argument.
func (e *evaluator) settable(t *typeInfo) (fields []string) {
	if !t.isOwn() || e.declaration(t) == nil {
		return nil
	}
	for _, m := range t.decl.Methods {
		code := t.pkg.funcs[t.name+"."+m.Name]
		if code == nil || !isExported(m.Name) {
			continue
		}
		for _, block := range code.Blocks {
			for _, in := range block.Instrs {
				if in.Op == ir.Store && in.Type == t.name && in.Args[1] > 0 && int(in.Args[1]) < len(code.Params) {
					fields = append(fields, in.Name)
				}
			}
		}
	}
	return fields
}

const shownStack = 15 // lines

// recoverFrom makes an internal error cost one root only.
func (e *evaluator) recoverFrom(r *root) {
	if cause := recover(); cause != nil {
		stack := strings.SplitAfterN(string(debug.Stack()), "\n", shownStack+1) // the rest is the evaluator's recursion
		message := fmt.Sprintf("%v\n%s", cause, strings.Join(stack[:min(len(stack), shownStack)], ""))
		e.crashes = append(e.crashes, callpath.Crash{Func: r.entry.Func, Pos: r.entry.Pos, Message: message})
		for _, fn := range e.funcs {
			fn.active = 0
		}
	}
	e.release(1)
	clear(e.armedAt)
	e.root, e.top, e.hops, e.operands, e.terse = nil, nil, 0, e.operands[:0], false
}

func (e *evaluator) arguments(r *root, fn *function) (args []*value, captures *value) {
	params := fn.code.Params
	args = make([]*value, len(params))
	for i, p := range params {
		if i < len(r.args) {
			args[i] = r.args[i]
		} else if args[i] = e.inbound(r, params, i); args[i] == nil {
			args[i] = named(p.Name)
		}
	}
	if fn.code.Flags&ir.IsMethod == 0 || r.args != nil {
		return args, r.target.val
	}
	e.top = &frame{fn: fn, site: e.entrance, born: e.steps}
	defer func() { e.top = nil }()
	args[0] = r.target.val
	if args[0] == nil {
		some := e.receivers(params[0])
		args[0] = some[min(r.instance, len(some)-1)]
		r.instances = len(some)
	} else if params[0].Kind == ir.Struct && len(args[0].refs) > 0 {
		args[0] = e.load1(args[0])
	}
	return args, nil
}

// receivers returns what a method may be called on, when nobody in sight calls it.
func (e *evaluator) receivers(p ir.Param) []*value {
	t := e.typeNamed(p.Type)
	some := e.someOf(t)
	if t.elem == nil && some[0].blank() {
		if built := e.instancesOf(t); len(built) > 0 {
			return []*value{e.read(built[0])}
		}
	}
	return some
}

// initialize runs a dependency's initializer, apart from whatever is running.
func (e *evaluator) initialize(p *pkg) {
	init := e.function(p.path + ":init")
	if p.started || !e.link(init) {
		return
	}
	p.started = true
	st, top, trial, last, limit, fuel, steps, slots := e.st, e.top, e.trial, e.last, e.limit, e.fuel, e.steps, len(e.slots)
	e.st, e.top, e.trial, e.limit, e.fuel = e.newState(), nil, nil, e.steps+stepsPerInit, e.steps+fuelPerSite
	spent, journal := e.spent, len(e.journal)
	e.invoke(init, call{site: e.entrance}, false)
	if e.st != nil {
		e.commit(slots, true)
	}
	e.release(slots)
	e.journal = e.journal[:journal]
	e.st, e.top, e.trial, e.last, e.limit, e.fuel, e.steps, e.spent = st, top, trial, last, limit, fuel, steps, spent
}

const stepsPerInit = 30_000

// runProgram runs a main package and its callbacks. With apart, it then takes
// back their writes, so that the next program does not see them.
func (e *evaluator) runProgram(p *pkg, apart bool) (writes []change) {
	e.program, e.journal = p.path, nil
	first, pending := len(e.roots), len(e.callbacks)
	for _, name := range []string{":init", ":main"} {
		e.runRoot(&root{target: ref{fn: e.function(p.path + name)}, entry: callpath.Entry{Program: p.path}, ordered: true})
	}
	e.runCallbacks(pending)
	e.settle(e.roots[first:])
	e.program = ""
	if apart {
		for _, c := range slices.Backward(e.journal) {
			writes = append(writes, change{c.obj, c.obj.base})
			c.obj.base = c.val
		}
	}
	return writes
}
