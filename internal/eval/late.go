package eval

import "github.com/reslint/reslint/internal/ir"

// A field that is set up late, such as by a command's hook, can still be nil in the
// object that we have when its method is called. No working program does that,
// so what the field is given in other objects of the type stands in.

// noteLate records a client that a store puts in an object which was built earlier.
func (e *evaluator) noteLate(s *site, ptr, v *value) {
	obj := ptr.object()
	if e.trial != nil || s.Name == "" || s.Kind != ir.Pointer && s.Kind != ir.Interface || len(v.refs) == 0 || obj == nil {
		return
	}
	t := e.typeAt(s)
	if !t.isOwn() || !obj.settled && obj.born >= e.top.born {
		return
	}
	if t.late == nil {
		t.late = map[string]*value{}
	}
	if t.late[s.Name] == nil {
		t.grew = e.runs
	}
	t.late[s.Name] = join(t.late[s.Name], v)
}

// orLate returns a stand-in for a field that is nil, if the next instruction to use it calls a method of it, or is a getter's return.
func (e *evaluator) orLate(s *site, v *value) *value {
	if s.Kind != ir.Interface && s.Kind != ir.Pointer || s.Name == "" || !v.isNil() || !e.typeAt(s).isOwn() || !e.givesReceiver(s) {
		return v
	}
	e.dependOn(s.typ)
	if late := s.typ.late[s.Name]; late != nil {
		return late
	}
	return v
}

func (e *evaluator) givesReceiver(s *site) bool {
	rest := s.fn.blocks[s.block][s.index+1:]
	for i := range rest {
		next := &rest[i]
		if len(next.Args) > 0 && next.Args[0] == s.Dst {
			// A method of a pointer may be written for nil, unless it is a library's client.
			getter := next.Op == ir.Return && s.Kind == ir.Interface && len(s.fn.blocks) == 1
			return getter || next.Op == ir.CallMethod || next.Op == ir.Call && e.callee(next).pkg.dep.Network
		}
	}
	return false
}
