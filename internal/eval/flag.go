package eval

import (
	"slices"

	"github.com/reslint/reslint/internal/ir"
)

// leavesOnFlag reports whether a block can leave its loop for a flag that another
// method raises. The goroutine that does so may not have run yet, so the value says nothing.
func (e *evaluator) leavesOnFlag(fn *function, b int32) bool {
	block, sites := &fn.code.Blocks[b], fn.blocks[b]
	if block.Loop < 0 || !fn.own {
		return false
	}
	loop := &fn.code.Loops[block.Loop]
	if !slices.ContainsFunc(block.Succs, func(edge ir.Edge) bool { return edge.To >= loop.End }) {
		return false
	}
	tested := sites[len(sites)-1].Args[0]
	for i := len(sites) - 2; i >= 0; i-- {
		switch s := &sites[i]; {
		case s.Dst != tested:
		case s.Op == ir.Not:
			tested = s.Args[0]
		case s.Op == ir.Call && len(s.Args) == 1: // a getter, which may take a lock
			getter := e.callee(s)
			return getter.pkg.own && e.link(getter) && hasInstr(getter.code, func(in ir.Instr) bool { return e.loadsFlag(&in) })
		default:
			return e.loadsFlag(s.Instr)
		}
	}
	return false
}

// loadsFlag reports whether an instruction reads a bool field that a method of its type sets to a constant.
func (e *evaluator) loadsFlag(load *ir.Instr) bool {
	if load.Op != ir.Load || load.Kind != ir.Bool || load.Name == "" {
		return false
	}
	t := e.typeNamed(load.Type)
	if !t.isOwn() || e.declaration(t) == nil {
		return false
	}
	sets := func(in ir.Instr) bool {
		return in.Op == ir.Store && in.Type == load.Type && in.Name == load.Name && in.Args[1] < 0
	}
	return slices.ContainsFunc(t.decl.Methods, func(m ir.Method) bool {
		name := t.name + "." + m.Name
		return slices.ContainsFunc([]string{name, name + "$1"}, func(name string) bool { // such as under a sync.Once
			method := e.function(name)
			return !e.onPath[method] && e.link(method) && hasInstr(method.code, sets)
		})
	})
}
