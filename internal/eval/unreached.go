package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// runUnreached makes a root of each function that nothing has reached, callers
// before those they call, so that a function is judged in context if it has one.
func (e *evaluator) runUnreached(own []*ir.Package) {
	order, called := e.callersFirst(own)
	for _, makersOnly := range []bool{true, false} {
		for _, fn := range order {
			if fn.reached || !e.isRoot(fn) || makersOnly && (called[fn] || !makes(fn.code)) {
				continue
			}
			r := &root{target: ref{fn: fn, val: fn.captured}}
			e.runRoot(r)
			for i := 1; i < r.instances && fn.cost < fuelPerSite && fn.effects&callsRemote != 0; i++ {
				e.runRoot(&root{target: r.target, instance: i})
			}
			e.runCallbacks(0)
		}
	}
}

func (e *evaluator) isRoot(fn *function) bool {
	return fn.own && (e.opts.Only == "" || fn.pkg.path == e.opts.Only) && !strings.HasPrefix(fn.local, "init#")
}

// makes reports whether a function may be a constructor.
func makes(code *ir.Func) bool {
	return code.Flags&ir.IsClosure == 0 && len(code.Results) > 0 && code.Results[0] >= ir.Pointer && code.Results[0] <= ir.Struct &&
		(code.Flags&ir.IsMethod == 0 || len(code.Results) == 1)
}

// callersFirst sorts the user's functions by a rough call graph, in which a
// call through an interface may reach any method of that name.
func (e *evaluator) callersFirst(own []*ir.Package) (order []*function, called map[*function]bool) {
	var all []*function
	methods := map[string][]*function{}
	for _, p := range own {
		for _, code := range p.Funcs {
			if fn := e.function(code.Name); !fn.reached && (e.opts.Only == "" || p.Path == e.opts.Only) && e.link(fn) {
				all = append(all, fn)
				if code.Flags&ir.IsMethod != 0 {
					methods[fn.short()] = append(methods[fn.short()], fn)
				}
			}
		}
	}
	called = map[*function]bool{}
	seen, seenMethod := map[*function]bool{}, map[string]bool{}
	var visit func(fn *function)
	visit = func(fn *function) {
		if seen[fn] {
			return
		}
		seen[fn] = true
		for _, callee := range e.mentions(fn, func(name string) []*function {
			if seenMethod[name] {
				return nil
			}
			seenMethod[name] = true
			return methods[name]
		}) {
			if callee != nil && !callee.reached && callee.code != nil && callee.pkg.own {
				called[callee] = called[callee] || callee != fn
				visit(callee)
			}
		}
		order = append(order, fn)
	}
	for _, fn := range slices.Backward(all) {
		visit(fn)
	}
	slices.Reverse(order)
	return order, called
}

func (e *evaluator) mentions(fn *function, methods func(name string) []*function) []*function {
	var found []*function
	for _, block := range fn.code.Blocks {
		for i := range block.Instrs {
			switch in := &block.Instrs[i]; in.Op {
			case ir.Call, ir.Closure:
				found = append(found, e.funcs[in.Name])
			case ir.CallMethod, ir.Bind:
				found = append(found, methods(in.Name)...)
			}
		}
	}
	for _, c := range fn.code.Consts {
		if c.Kind == ir.ConstFunc {
			found = append(found, e.funcs[c.Text])
		}
	}
	return found
}

// mentionsNetwork reports whether a package calls or builds anything of a package
// that can make remote calls. Those that it imports have been asked already.
func (e *evaluator) mentionsNetwork(code *ir.Package) bool {
	last := ""
	online := func(name string) bool {
		path, _ := ir.Split(name)
		if path == last || path == "" {
			return false
		}
		last = path
		p := e.pkg(path)
		return p.online || !p.own && (p.dep.Network || path == "net" || strings.HasPrefix(path, "net/") && p.nature != catalog.Pure)
	}
	for _, fn := range code.Funcs {
		if slices.ContainsFunc(fn.Consts, func(c ir.Const) bool { return c.Kind >= ir.ConstFunc && online(c.Text) }) {
			return true
		}
		for _, block := range fn.Blocks {
			for i := range block.Instrs {
				// A method of one of the user's interfaces may be implemented anywhere.
				if in := &block.Instrs[i]; online(in.Type) || in.Op == ir.Call && online(in.Name) || in.Op == ir.CallMethod && e.wiredElsewhere(in.Type) {
					return true
				}
			}
		}
	}
	return false
}

// declaresSpecs reports whether a package's ordinary files hold a test suite, as end-to-end tests often do.
func declaresSpecs(code *ir.Package) bool {
	declares := func(in ir.Instr) bool { return in.Op == ir.Call && catalog.IsForTests(in.Name) }
	return slices.ContainsFunc(code.Funcs, func(fn *ir.Func) bool {
		// The initializer is skipped: it also runs what test files declare.
		return fn.Name != code.Path+":init" && !strings.HasSuffix(fn.File, "_test.go") && hasInstr(fn, declares)
	})
}

// markHelpers marks the packages that are named as helpers for tests, unless one that is not calls them.
func (e *evaluator) markHelpers(own []*ir.Package) {
	called := map[string]bool{}
	for _, code := range slices.Backward(own) {
		p := e.pkgs[code.Path]
		if p.helps = !p.main && !called[p.path] && catalog.SupportsTests(p.path); p.helps || p.suite {
			continue
		}
		for _, fn := range code.Funcs {
			for i := 0; i < len(fn.Blocks) && !strings.HasSuffix(fn.File, "_test.go"); i++ {
				for _, in := range fn.Blocks[i].Instrs {
					if in.Op == ir.Call {
						path, _ := ir.Split(in.Name)
						called[path] = true
					}
				}
			}
		}
	}
}

func (e *evaluator) wiredElsewhere(name string) bool {
	iface := e.typeNamed(name)
	return iface.isOwn() && slices.ContainsFunc(iface.converted, func(t *typeInfo) bool { return t.pkg != nil && t.pkg != iface.pkg })
}
