package lower

import (
	"go/token"

	"github.com/reslint/reslint/internal/ir"
	"golang.org/x/tools/go/ssa"
)

// counted returns the collection whose length a loop counts up to, or nil.
func (b *body) counted(loop *ir.Loop) ssa.Value {
	head := b.order[loop.Head].Instrs
	if branch, ok := head[len(head)-1].(*ssa.If); ok {
		if test, ok := branch.Cond.(*ssa.BinOp); ok && test.Op == token.LSS && b.counts(loop, test.X) {
			if length, ok := test.Y.(*ssa.Call); ok && builtinArg(length, "len") != nil && kindOf(length.Call.Args[0].Type()) == ir.Slice {
				return length.Call.Args[0]
			}
		}
	}
	return nil
}

func (b *body) outside(loop *ir.Loop, block *ssa.BasicBlock) bool {
	return b.place[block.Index] < loop.Head || b.place[block.Index] >= loop.End
}

// leavesAtIndex reports whether a block ends a loop by a test of its index.
func (b *body) leavesAtIndex(loop *ir.Loop, block *ssa.BasicBlock) bool {
	branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If)
	if !ok || !b.outside(loop, block.Succs[0]) {
		return false
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	return ok && kindOf(test.X.Type()) == ir.Int && b.counts(loop, test.X)
}

// serves reports whether a loop has no way out but a failure or a channel.
func (b *body) serves(loop *ir.Loop) bool {
	for _, block := range b.order[loop.Head:loop.End] {
		test, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If)
		for arm, next := range block.Succs {
			if ok && b.outside(loop, next) && !breaksOff(test.Cond, arm == 0) {
				return false
			}
		}
	}
	return true
}

// breaksOff reports whether a condition, when it goes one way, tells of an error or comes from a channel.
func breaksOff(cond ssa.Value, holds bool) bool {
	switch v := cond.(type) {
	case *ssa.BinOp:
		if c, ok := v.Y.(*ssa.Const); ok && c.IsNil() {
			return kindOf(v.X.Type()) == ir.Error && holds == (v.Op == token.NEQ)
		}
		return breaksOff(v.X, holds)
	case *ssa.Extract:
		receive, ok := v.Tuple.(*ssa.UnOp)
		_, chosen := v.Tuple.(*ssa.Select)
		return chosen && v.Index <= 1 || ok && receive.Op == token.ARROW && v.Index == 1
	}
	return false
}
