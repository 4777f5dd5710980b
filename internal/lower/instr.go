package lower

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/ir"
)

// emit appends an instruction that defines v, which may be nil.
func (b *body) emit(v ssa.Value, in ir.Instr, operands ...ssa.Value) {
	in.Dst = -1
	if v != nil {
		in.Kind = kindOf(v.Type())
		if used(v) {
			in.Dst = b.reg(v)
		}
	}
	for _, operand := range operands {
		in.Args = append(in.Args, b.reg(operand))
	}
	b.add(in)
}

func (b *body) add(in ir.Instr) {
	if b.pos.IsValid() && placed(in.Op) {
		in.Line, in.Col = b.lineCol(b.pos)
		if b.file == nil { // the initializer spans the files of the package
			in.File = b.position(b.pos).Filename
		}
	}
	b.block.Instrs = append(b.block.Instrs, in)
}

// placed reports whether evidence can point at an operation.
func placed(op ir.Op) bool {
	switch op {
	case ir.Alloc, ir.Store, ir.List, ir.Call, ir.CallValue, ir.CallMethod, ir.Receive, ir.Select, ir.Send, ir.Update, ir.If, ir.Return:
		return true
	}
	return false
}

func flag(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

func (b *body) instruction(instr ssa.Instruction) {
	if pos := instr.Pos(); pos.IsValid() {
		b.pos = cmp.Or(b.starts[pos], pos)
	}
	if v, ok := instr.(ssa.Value); ok && aliasOf(v) != nil {
		b.converts(aliasOf(v).Type(), v.Type())
		return
	}
	if b.fillsList(instr) {
		return
	}
	switch v := instr.(type) {
	case *ssa.Phi:
		b.block.Params = append(b.block.Params, b.reg(v))
	case *ssa.Alloc:
		b.alloc(v)
	case *ssa.UnOp:
		b.unary(v)
	case *ssa.BinOp:
		b.emit(v, ir.Instr{Op: ir.Binary, Mode: uint8(v.Op)}, v.X, v.Y)
	case *ssa.Store:
		if elem, ok := v.Addr.(*ssa.IndexAddr); ok && inTable(elem) {
			return
		}
		in, addr := b.access(ir.Store, v.Addr)
		in.Kind = kindOf(v.Val.Type())
		b.emit(nil, in, addr, v.Val)
	case *ssa.FieldAddr:
		if !onlyAccessed(v) {
			b.emit(v, b.field(ir.FieldAddr, pointee(v.X.Type()), v.Field), v.X)
		}
	case *ssa.Field:
		b.emit(v, b.field(ir.FieldOf, v.X.Type(), v.Field), v.X)
	case *ssa.IndexAddr:
		if !onlyLoaded(v) && !inTable(v) {
			b.emit(v, ir.Instr{Op: ir.IndexAddr}, v.X, v.Index)
		}
	case *ssa.Index:
		b.emit(v, ir.Instr{Op: ir.Index}, v.X, v.Index)
	case *ssa.Slice:
		b.reslice(v)
	case *ssa.MakeSlice:
		b.emit(v, ir.Instr{Op: ir.MakeSlice}, v.Len)
	case *ssa.MakeMap:
		b.emit(v, ir.Instr{Op: ir.MakeMap})
	case *ssa.Lookup:
		b.emit(v, ir.Instr{Op: ir.Lookup, Mode: flag(v.CommaOk)}, v.X, v.Index)
	case *ssa.MapUpdate:
		b.emit(nil, ir.Instr{Op: ir.Update}, v.Map, v.Key, v.Value)
	case *ssa.Next:
		b.emit(v, ir.Instr{Op: ir.Next}, v.Iter)
	case *ssa.MakeChan:
		b.emit(v, ir.Instr{Op: ir.MakeChan, Mode: flag(carriesCode(v.Type()))}, v.Size)
	case *ssa.Send:
		b.emit(nil, ir.Instr{Op: ir.Send}, v.Chan, v.X)
	case *ssa.Select:
		b.choose(v)
	case *ssa.Convert:
		if kindOf(v.Type()).IsNumber() && kindOf(v.X.Type()).IsNumber() {
			b.emit(v, ir.Instr{Op: ir.Convert}, v.X)
		} else {
			b.emit(v, ir.Instr{Op: ir.Unknown}, v.X)
		}
	case *ssa.MakeInterface:
		b.converts(v.X.Type(), v.Type())
		b.emit(v, ir.Instr{Op: ir.Box, Type: b.typeName(v.X.Type())}, v.X)
	case *ssa.TypeAssert:
		b.assert(v)
	case *ssa.Extract:
		if used(v) {
			b.emit(v, ir.Instr{Op: ir.Extract, Mode: uint8(v.Index)}, v.Tuple)
		}
	case *ssa.MakeClosure:
		b.closure(v)
	case ssa.CallInstruction:
		b.call(v)
	case *ssa.RunDefers:
		b.emit(nil, ir.Instr{Op: ir.RunDefers})
	case *ssa.If:
		b.emit(nil, ir.Instr{Op: ir.If}, v.Cond)
	case *ssa.Return:
		b.ret(v)
	case *ssa.Panic:
		b.emit(nil, ir.Instr{Op: ir.Panic})
	case ssa.Value:
		b.emit(v, ir.Instr{Op: ir.Unknown})
	}
}

func (b *body) alloc(v *ssa.Alloc) {
	t := pointee(v.Type())
	in := ir.Instr{Op: ir.Alloc, Type: b.typeName(t), Mode: flag(isConstruction(v))}
	if array, ok := t.Underlying().(*types.Array); ok {
		in.Args = []ir.Reg{b.constant(ir.Const{Kind: ir.ConstNumber, Num: float64(array.Len())})}
	}
	b.emit(v, in)
	b.block.Instrs[len(b.block.Instrs)-1].Kind = kindOf(t)
}

// isConstruction reports whether a variable is built where it is declared, and is not a copy.
func isConstruction(v *ssa.Alloc) bool {
	if v.Comment == "complit" || v.Comment == "new" {
		return true
	}
	built := false
	for _, use := range *v.Referrers() {
		switch use := use.(type) {
		case *ssa.FieldAddr:
			built = built || slices.ContainsFunc(*use.Referrers(), func(in ssa.Instruction) bool { return !isNoStore(in) })
		case *ssa.Store:
			_, cleared := use.Val.(*ssa.Const)
			if load, ok := use.Val.(*ssa.UnOp); use.Addr == v && !cleared && (!ok || load.X != v) {
				return false
			}
		}
	}
	return built
}

func (b *body) unary(v *ssa.UnOp) {
	switch v.Op {
	case token.MUL:
		if elem, ok := v.X.(*ssa.IndexAddr); ok && onlyLoaded(elem) {
			b.emit(v, ir.Instr{Op: ir.Index}, elem.X, elem.Index)
			return
		}
		in, addr := b.access(ir.Load, v.X)
		b.emit(v, in, addr)
	case token.ARROW:
		b.out.Flags |= ir.Joins
		b.emit(v, ir.Instr{Op: ir.Receive, Mode: flag(v.CommaOk)}, v.X)
	case token.NOT:
		b.emit(v, ir.Instr{Op: ir.Not}, v.X)
	case token.SUB:
		b.emit(v, ir.Instr{Op: ir.Binary, Mode: uint8(token.SUB)}, nil, v.X)
	default:
		b.emit(v, ir.Instr{Op: ir.Unknown}, v.X)
	}
}

// access returns a load or store, fused with the field address before it where
// it can be: that halves the instructions of most code.
func (b *body) access(op ir.Op, addr ssa.Value) (ir.Instr, ssa.Value) {
	if field, ok := addr.(*ssa.FieldAddr); ok && onlyAccessed(field) {
		return b.field(op, pointee(field.X.Type()), field.Field), field.X
	}
	return ir.Instr{Op: op}, addr
}

func (b *body) field(op ir.Op, structType types.Type, index int) ir.Instr {
	return ir.Instr{Op: op, Name: fieldOf(structType, index).Name(), Type: b.typeName(structType)}
}

func onlyAccessed(addr ssa.Value) bool {
	for _, user := range *addr.Referrers() {
		if store, ok := user.(*ssa.Store); !isLoad(user) && (!ok || store.Val == addr) {
			return false
		}
	}
	return true
}

// inTable reports whether an address is in an array too long to be followed.
func inTable(elem *ssa.IndexAddr) bool {
	array, ok := pointee(elem.X.Type()).Underlying().(*types.Array)
	_, constant := elem.Index.(*ssa.Const)
	return ok && constant && array.Len() > ir.LongestList
}

func onlyLoaded(addr ssa.Value) bool {
	users := *addr.Referrers()
	return len(users) == 1 && isLoad(users[0])
}

func isLoad(instr ssa.Instruction) bool {
	load, ok := instr.(*ssa.UnOp)
	return ok && load.Op == token.MUL
}

func carriesCode(channel types.Type) bool {
	ch, ok := core(channel).(*types.Chan)
	if !ok {
		return false
	}
	if message, ok := core(pointee(ch.Elem())).(*types.Struct); ok {
		for field := range message.Fields() {
			if kindOf(field.Type()) == ir.Context {
				return true
			}
		}
	}
	named, ok := types.Unalias(pointee(ch.Elem())).(*types.Named)
	return kindOf(ch.Elem()) == ir.Function || ok && named.NumMethods() > 0 && kindOf(ch.Elem()) != ir.Time
}

func (b *body) reslice(v *ssa.Slice) {
	if elems := b.listed(v.X); elems != nil {
		b.list(v, elems)
		return
	}
	in := ir.Instr{Op: ir.Reslice, Mode: flag(kindOf(v.X.Type()) == ir.Pointer), Args: []ir.Reg{b.reg(v.X), b.reg(v.Low)}}
	if v.High != nil {
		in.Args = append(in.Args, b.reg(v.High))
	}
	b.emit(v, in)
}

func (b *body) choose(v *ssa.Select) {
	b.out.Flags |= ir.Joins
	in := ir.Instr{Op: ir.Select, Mode: flag(v.Blocking)}
	for _, state := range v.States {
		if state.Dir == types.SendOnly {
			in.Name += ">"
		} else {
			in.Name += "<"
		}
		in.Args = append(in.Args, b.reg(state.Chan), b.reg(state.Send))
	}
	b.emit(v, in)
}

func (b *body) assert(v *ssa.TypeAssert) {
	in := ir.Instr{Op: ir.Assert, Type: b.typeName(v.AssertedType), Mode: flag(v.CommaOk)}
	if iface, ok := v.AssertedType.Underlying().(*types.Interface); ok && in.Type != "" {
		in.Mode |= ir.AssertInterface
		in.Name = methodList(iface)
	}
	b.emit(v, in, v.X)
}

// ret marks an error that a branch has just shown to be set, so that the
// evaluator can keep the results of failing returns apart from the rest.
func (b *body) ret(v *ssa.Return) {
	in := ir.Instr{Op: ir.Return}
	for _, result := range v.Results {
		r := b.reg(result)
		if kindOf(result.Type()) == ir.Error && shownNotNil(spilled(result), v.Block()) {
			dst := b.temp()
			b.add(ir.Instr{Op: ir.NotNil, Dst: dst, Args: []ir.Reg{r}})
			r = dst
		}
		in.Args = append(in.Args, r)
	}
	b.emit(nil, in)
}
