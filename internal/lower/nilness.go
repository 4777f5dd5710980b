package lower

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// spilled sees through the variable that holds a result while defers run.
func spilled(v ssa.Value) ssa.Value {
	load, ok := v.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return v
	}
	for _, instr := range load.Block().Instrs {
		if store, ok := instr.(*ssa.Store); ok && store.Addr == load.X {
			v = store.Val
		}
	}
	return v
}

func shownNotNil(v ssa.Value, block *ssa.BasicBlock) bool {
	for ; block != nil; block = block.Idom() {
		if isNil, tested := nilOnEntry(v, block); tested {
			return !isNil
		}
	}
	return false
}

// justShownNil reports whether the branch into an instruction's block found v nil, and nothing has set it since.
func justShownNil(v ssa.Value, at ssa.Instruction) bool {
	load, isVariable := v.(*ssa.UnOp)
	sets := func(instr ssa.Instruction) bool {
		store, ok := instr.(*ssa.Store)
		return ok && isVariable && store.Addr == load.X
	}
	before := at.Block().Instrs
	isNil, _ := nilOnEntry(v, at.Block())
	return isNil && !slices.ContainsFunc(before[:slices.Index(before, at)], sets)
}

// nilOnEntry tells what the one branch that leads to a block has shown of v.
func nilOnEntry(v ssa.Value, block *ssa.BasicBlock) (isNil, tested bool) {
	if len(block.Preds) != 1 {
		return false, false
	}
	pred := block.Preds[0]
	branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If)
	if !ok {
		return false, false
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok || !sameVariable(test.X, v) {
		return false, false
	}
	if c, ok := test.Y.(*ssa.Const); !ok || !c.IsNil() {
		return false, false
	}
	return (test.Op == token.EQL) == (pred.Succs[0] == block), true
}

func sameVariable(a, b ssa.Value) bool {
	x, ok1 := a.(*ssa.UnOp)
	y, ok2 := b.(*ssa.UnOp)
	return a == b || ok1 && ok2 && x.Op == token.MUL && y.Op == token.MUL && x.X == y.X
}
