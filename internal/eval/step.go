package eval

import "github.com/reslint/reslint/internal/ir"

// step runs one instruction that is not a branch or return.
func (e *evaluator) step(f *frame, s *site) *value {
	var x, y *value
	if len(s.Args) > 0 {
		x = f.get(e, s.Args[0])
	}
	if len(s.Args) > 1 {
		y = f.get(e, s.Args[1])
	}
	switch s.Op {
	case ir.Call, ir.CallValue, ir.CallMethod:
		return e.callAt(f, s)
	case ir.RunDefers:
		e.runDefers(f)
	case ir.Panic:
		e.panicked = e.steps
		e.stop()

	case ir.Alloc:
		return e.alloc(s)
	case ir.Load:
		return e.loadAt(s, x)
	case ir.Store:
		e.storeAt(s, x, y)
	case ir.FieldAddr:
		return e.address(s, x, 0)
	case ir.FieldOf:
		return e.label(s, e.fieldOf(x, s.Name, s.Kind))

	case ir.IndexAddr:
		return e.indexAddr(s, x, y)
	case ir.Index:
		return e.index(s, x, y)
	case ir.Reslice:
		return e.reslice(s, f.all(e, s.Args))
	case ir.List:
		return e.listOf(f, s)
	case ir.MakeSlice:
		return makeSlice(s, x)
	case ir.Append:
		if lap := f.lap(s.block); e.trial == nil && s.Kind != ir.String && lap != nil && !lap.unrolled { // later laps add more, wherever the list is kept
			x = x.with(open)
		}
		return appendTo(s, x, y)
	case ir.Len:
		return e.length(s, x)
	case ir.MakeMap:
		return e.makeMap(s)
	case ir.Lookup:
		v, ok := e.lookup(x, y)
		return e.commaOK(s.Mode == 1, v, ok)
	case ir.Update:
		e.update(x, y, f.get(e, s.Args[2]))
	case ir.Delete:
		if name := keyName(y); name != otherKeys && e.load1(x).get(name) != nil {
			e.store(x, name, zero)
		}
	case ir.Next:
		return e.next(s, x)

	case ir.MakeChan:
		return e.makeChan(s, x)
	case ir.Send:
		e.send(x, y, true)
	case ir.Close:
		e.send(x, zero, false)
	case ir.Receive:
		return e.commaOK(s.Mode == 1, e.receive(x), unknown)
	case ir.Select:
		return e.choose(s, f.all(e, s.Args))

	case ir.Binary:
		return e.binary(s, x, y)
	case ir.Not:
		return not(x)
	case ir.Min, ir.Max:
		for _, r := range s.Args[1:] {
			e.st.gap.ceiling = e.st.gap.ceiling || s.Op == ir.Min && (x.flags|f.get(e, r).flags)&server != 0
			x = extreme(s.Op == ir.Min, x, f.get(e, r))
		}
		return x
	case ir.Convert:
		return toInteger(x)
	case ir.Box:
		return e.box(e.typeAt(s), x)
	case ir.Assert:
		return e.assert(s, x)
	case ir.NotNil:
		return e.someError(x)
	case ir.Extract:
		return x.elem(int(s.Mode))
	case ir.Closure:
		closure := ref{fn: e.callee(s), val: f.list(e, s.Args)}
		if e.trial == nil {
			closure.fn.captured = closure.val
		}
		return refTo(closure)
	case ir.Bind:
		return refTo(e.methodValue(e.typeAt(s), s.Name, x))
	default:
		return derived(s.hash(), f.all(e, s.Args)...)
	}
	return nil
}

// someError returns an error that is known not to be nil.
func (e *evaluator) someError(err *value) *value {
	if err.notNil() {
		return err
	}
	v := &value{refs: err.refs, flags: err.flags & inherited}
	if err.has(open) || len(v.refs) == 0 {
		return join(v, e.anyError).with(v.flags)
	}
	return v
}
