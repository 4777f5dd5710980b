package lower

import (
	"go/constant"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/ir"
)

// body lowers one function.
type body struct {
	*lowerer
	fn     *ssa.Function
	out    *ir.Func
	file   *token.File
	regs   map[ssa.Value]ir.Reg
	consts map[ir.Const]ir.Reg
	lists  map[*ssa.Alloc][]ssa.Value
	order  []*ssa.BasicBlock
	place  []int32 // of each SSA block in order
	block  *ir.Block
	pos    token.Pos // of the last instruction that had one
}

func (l *lowerer) function(fn *ssa.Function) {
	if fn == nil || len(fn.Blocks) == 0 {
		return
	}
	b := &body{
		lowerer: l, fn: fn,
		out:    &ir.Func{Name: l.funcName(fn), Results: kinds(fn.Signature.Results())},
		file:   l.fset.File(fn.Pos()),
		regs:   map[ssa.Value]ir.Reg{},
		consts: map[ir.Const]ir.Reg{},
		lists:  map[*ssa.Alloc][]ssa.Value{},
		pos:    fn.Pos(),
	}
	b.header()
	b.arrange()
	for i, block := range b.order {
		b.block = &b.out.Blocks[i]
		b.block.Instrs = make([]ir.Instr, 0, len(block.Instrs))
		for _, instr := range block.Instrs {
			b.instruction(instr)
		}
		b.edges(block)
	}
	b.describeLoops()
	l.out.Funcs = append(l.out.Funcs, b.out)
	for _, closure := range fn.AnonFuncs {
		l.function(closure)
	}
}

func (b *body) header() {
	fn, out := b.fn, b.out
	if b.file != nil {
		out.File = b.position(fn.Pos()).Filename
		out.Line, out.Col = b.lineCol(fn.Pos())
	}
	for flag, set := range map[ir.FuncFlags]bool{
		ir.IsMethod:    fn.Signature.Recv() != nil,
		ir.IsClosure:   fn.Parent() != nil,
		ir.IsGenerated: b.generated[b.file],
		ir.IsYield:     fn.Synthetic == "range-over-func yield",
	} {
		if set {
			out.Flags |= flag
		}
	}
	for _, p := range fn.Params {
		b.reg(p)
		out.Params = append(out.Params, ir.Param{Name: p.Name(), Type: b.typeName(p.Type()), Kind: kindOf(p.Type()), Used: used(p)})
	}
	for _, v := range fn.FreeVars {
		b.reg(v)
		out.Captures = append(out.Captures, assigned(v))
	}
}

func used(v ssa.Value) bool { return len(*v.Referrers()) > 0 }

// assigned reports whether a captured variable may be set by its closure.
func assigned(v *ssa.FreeVar) bool {
	return slices.ContainsFunc(*v.Referrers(), func(instr ssa.Instruction) bool {
		switch instr := instr.(type) {
		case *ssa.Store:
			return instr.Addr == v
		case *ssa.MakeClosure:
			return assigned(instr.Fn.(*ssa.Function).FreeVars[slices.Index(instr.Bindings, ssa.Value(v))])
		}
		return false
	})
}

// position ignores //line directives, but for those with which cgo points back
// at the user's file.
func (b *body) position(pos token.Pos) token.Position {
	file := b.fset.File(pos)
	return file.PositionFor(pos, b.cgo[file])
}

func (b *body) lineCol(pos token.Pos) (line, col int32) {
	p := b.position(pos)
	return int32(p.Line), int32(p.Column)
}

func (b *body) temp() ir.Reg {
	b.out.Regs++
	return ir.Reg(b.out.Regs - 1)
}

// reg returns the operand for a value. Conversions that change nothing for the
// evaluator share the operand of their source.
func (b *body) reg(v ssa.Value) ir.Reg {
	switch v := v.(type) {
	case nil:
		return b.constant(ir.Const{})
	case *ssa.Const:
		return b.constant(literal(v))
	case *ssa.Function:
		return b.constant(ir.Const{Kind: ir.ConstFunc, Text: b.funcName(v)})
	case *ssa.Global:
		return b.constant(ir.Const{Kind: ir.ConstGlobal, Text: v.Pkg.Pkg.Path() + ":" + v.Name()})
	}
	if source := aliasOf(v); source != nil {
		return b.reg(source)
	}
	r, ok := b.regs[v]
	if !ok {
		r = b.temp()
		b.regs[v] = r
	}
	return r
}

func aliasOf(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.ChangeType:
		return v.X
	case *ssa.ChangeInterface:
		return v.X
	case *ssa.MultiConvert:
		return v.X
	case *ssa.Range:
		return v.X
	case *ssa.MakeSlice:
		return cloned(v)
	case *ssa.Convert:
		if from, to := kindOf(v.X.Type()), kindOf(v.Type()); from == to || from.IsNumber() && to == ir.Float {
			return v.X
		}
	}
	return nil
}

// cloned returns the list of which a new slice becomes a copy, or nil.
func cloned(v *ssa.MakeSlice) ssa.Value {
	fills := func(use ssa.Instruction) bool { return builtinArg(use, "copy") == v }
	if length, ok := v.Len.(*ssa.Call); ok && kindOf(v.Type()) == ir.Slice && slices.ContainsFunc(*v.Referrers(), fills) {
		return builtinArg(length, "len")
	}
	return nil
}

// builtinArg returns the first argument of a call of a built-in function, or nil.
func builtinArg(instr ssa.Instruction, name string) ssa.Value {
	if call, ok := instr.(*ssa.Call); ok {
		if builtin, ok := call.Call.Value.(*ssa.Builtin); ok && builtin.Name() == name {
			return call.Call.Args[0]
		}
	}
	return nil
}

func (b *body) constant(c ir.Const) ir.Reg {
	r, ok := b.consts[c]
	if !ok {
		r = ^ir.Reg(len(b.out.Consts))
		b.consts[c] = r
		b.out.Consts = append(b.out.Consts, c)
	}
	return r
}

// longestText is more than any URL or service config needs.
const longestText = 2048

func literal(c *ssa.Const) ir.Const {
	if c.Value == nil {
		return ir.Const{}
	}
	switch c.Value.Kind() {
	case constant.Bool:
		if constant.BoolVal(c.Value) {
			return ir.Const{Kind: ir.ConstTrue}
		}
		return ir.Const{}
	case constant.String:
		if text := constant.StringVal(c.Value); len(text) <= longestText {
			return ir.Const{Kind: ir.ConstString, Text: text}
		}
	case constant.Int, constant.Float:
		num, _ := constant.Float64Val(c.Value)
		return ir.Const{Kind: ir.ConstNumber, Num: num}
	}
	return ir.Const{Kind: ir.ConstUnknown}
}

func (b *body) edges(from *ssa.BasicBlock) {
	for _, to := range from.Succs {
		edge := ir.Edge{To: b.place[to.Index]}
		pred := slices.Index(to.Preds, from)
		for _, instr := range to.Instrs {
			phi, ok := instr.(*ssa.Phi)
			if !ok {
				break
			}
			edge.Args = append(edge.Args, b.reg(phi.Edges[pred]))
		}
		b.block.Succs = append(b.block.Succs, edge)
	}
}
