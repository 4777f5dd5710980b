package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/ir"
)

func (b *body) call(instr ssa.CallInstruction) {
	common := instr.Common()
	var result ssa.Value
	var in ir.Instr
	switch instr := instr.(type) {
	case *ssa.Call:
		result = instr
	case *ssa.Go:
		in.Mode = ir.Go
	case *ssa.Defer:
		in.Mode = ir.Defer
	}
	if start, ok := b.starts[common.Pos()]; ok {
		b.pos = start
	}
	args := common.Args
	switch callee := common.Value.(type) {
	case *ssa.Builtin:
		b.builtin(result, callee.Name(), args)
		return
	case *ssa.Function:
		in.Op, in.Name = ir.Call, b.funcName(callee)
		if callee.Signature.Recv() != nil {
			if outer := b.promoter(args[0]); outer != nil {
				in.Name = b.methodName(outer.Type(), callee.Object().Name())
				args = append([]ssa.Value{outer}, args[1:]...)
			}
		}
		if isJoin(in.Name) {
			b.out.Flags |= ir.Joins
		}
	default:
		in.Op = ir.CallValue
		if common.IsInvoke() {
			in.Op, in.Name, in.Type = ir.CallMethod, common.Method.Name(), b.typeName(callee.Type())
		}
		args = append([]ssa.Value{callee}, args...)
	}
	var sig []byte
	for _, arg := range args {
		sig = append(sig, byte(kindOf(arg.Type())))
	}
	if in.Op == ir.CallValue {
		sig = sig[1:]
	}
	sig = append(sig, ir.SigSplit...)
	for _, kind := range kinds(common.Signature().Results()) {
		sig = append(sig, byte(kind))
	}
	in.Sig = string(sig)
	for i, arg := range args {
		if in.Mode == ir.Defer && kindOf(arg.Type()) == ir.Error && justShownNil(arg, instr) {
			args = slices.Clone(args)
			args[i] = nil // it stays nil, whatever the variable holds later
		}
	}
	b.emit(result, in, args...)
	if in.Name == "errors:AsType" {
		b.passTarget(common.Signature().Results().At(0).Type())
	}
}

// passTarget gives the call just emitted a pointer to a new variable of a type,
// as the IR has no type arguments.
func (b *body) passTarget(t types.Type) {
	last := len(b.block.Instrs) - 1
	call, variable, boxed := b.block.Instrs[last], b.temp(), b.temp()
	call.Args = append(call.Args, boxed)
	b.block.Instrs = append(b.block.Instrs[:last],
		ir.Instr{Op: ir.Alloc, Dst: variable, Type: b.typeName(t), Kind: kindOf(t)},
		ir.Instr{Op: ir.Box, Dst: boxed, Type: "*" + b.typeName(t), Args: []ir.Reg{variable}},
		call)
}

func isJoin(name string) bool {
	return name == "sync:WaitGroup.Wait" || strings.HasSuffix(name, "errgroup:Group.Wait")
}

// promoter returns the value that the source calls a method on, when the method
// is promoted from a hidden field of another package. A model of that package
// then need not copy its private layout.
func (b *body) promoter(recv ssa.Value) (outer ssa.Value) {
	for {
		var field *types.Var
		if load, ok := recv.(*ssa.UnOp); ok && load.Op == token.MUL {
			recv = load.X
		}
		switch v := recv.(type) {
		case *ssa.FieldAddr:
			field, recv = fieldOf(pointee(v.X.Type()), v.Field), v.X
		case *ssa.Field:
			field, recv = fieldOf(v.X.Type(), v.Field), v.X
		}
		if field == nil || !field.Embedded() || field.Exported() || field.Pkg() == b.pkg {
			return outer
		}
		outer = recv
	}
}

var builtins = map[string]ir.Op{
	"append": ir.Append, "len": ir.Len, "delete": ir.Delete, "close": ir.Close,
	"min": ir.Min, "max": ir.Max, "panic": ir.Panic,
}

func (b *body) builtin(result ssa.Value, name string, args []ssa.Value) {
	in := ir.Instr{Op: builtins[name]}
	switch {
	case name == "recover": // panics are not followed
		in.Op, args = ir.Min, []ssa.Value{nil}
	case result == nil: // deferred
		return
	case name == "len":
		in.Mode = flag(slices.ContainsFunc(*result.Referrers(), func(user ssa.Instruction) bool {
			return user.Block().Comment == "rangeindex.loop"
		}))
	}
	b.emit(result, in, args...)
}

func (b *body) closure(v *ssa.MakeClosure) {
	fn := v.Fn.(*ssa.Function)
	if method, ok := fn.Object().(*types.Func); ok && fn.Synthetic != "" {
		recv := v.Bindings[0]
		b.emit(v, ir.Instr{Op: ir.Bind, Name: method.Name(), Type: b.typeName(recv.Type()), Mode: flag(types.IsInterface(recv.Type()))}, recv)
		return
	}
	b.emit(v, ir.Instr{Op: ir.Closure, Name: b.funcName(fn)}, v.Bindings...)
}

// noteStarts records where calls and literals begin, and where loops are.
// go/ssa places a call at its parenthesis and a literal at its brace, but a
// reader looks for the name.
func (l *lowerer) noteStarts(file *ast.File) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.CallExpr:
			l.starts[node.Lparen] = callStart(l.fset, node)
		case *ast.CompositeLit:
			l.starts[node.Lbrace] = node.Pos()
		case *ast.ForStmt, *ast.RangeStmt:
			l.loops = append(l.loops, node)
		}
	}
}

// callStart is the start of a call, or in a chain of calls that of its method name.
func callStart(fset *token.FileSet, call *ast.CallExpr) token.Pos {
	sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if !ok {
		return call.Pos()
	}
	file := fset.File(call.Pos())
	if _, chained := sel.X.(*ast.CallExpr); chained || file.Line(call.Pos()) != file.Line(sel.Sel.Pos()) {
		return sel.Sel.Pos()
	}
	return call.Pos()
}
