package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/ir"
)

// go/ssa builds a slice literal, and the arguments of a variadic call, by filling
// in an array. One instruction in its place spares the evaluator a variable and
// a write for each element, in every line that logs or formats.

// listed returns the elements of an array that is only filled in and sliced whole, or nil.
func (b *body) listed(v ssa.Value) []ssa.Value {
	array, ok := v.(*ssa.Alloc)
	if !ok || array.Comment != "varargs" && array.Comment != "slicelit" {
		return nil
	}
	elems, seen := b.lists[array]
	if !seen {
		elems = elementsOf(array)
		b.lists[array] = elems
	}
	return elems
}

func elementsOf(array *ssa.Alloc) []ssa.Value {
	size := pointee(array.Type()).Underlying().(*types.Array).Len()
	if size == 0 || size > ir.LongestList {
		return nil
	}
	elems := make([]ssa.Value, size) // those left out stay nil, which is zero
	for _, use := range *array.Referrers() {
		switch use := use.(type) {
		case *ssa.Slice:
			if use.High != nil || kindOf(use.Type()) != ir.Slice {
				return nil
			}
		case *ssa.IndexAddr:
			users := *use.Referrers()
			if len(users) != 1 || isNoStore(users[0]) {
				return nil // a struct that is built in place
			}
			elems[use.Index.(*ssa.Const).Int64()] = users[0].(*ssa.Store).Val
		}
	}
	return elems
}

// fillsList reports whether an instruction is one of those that a List stands for.
func (b *body) fillsList(instr ssa.Instruction) bool {
	switch v := instr.(type) {
	case *ssa.Alloc:
		return b.listed(v) != nil
	case *ssa.IndexAddr:
		return b.listed(v.X) != nil
	case *ssa.Store:
		elem, ok := v.Addr.(*ssa.IndexAddr)
		return ok && b.listed(elem.X) != nil
	}
	return false
}

func (b *body) list(v *ssa.Slice, elems []ssa.Value) {
	elem := pointee(v.X.Type()).Underlying().(*types.Array).Elem()
	b.emit(v, ir.Instr{Op: ir.List, Mode: uint8(kindOf(elem))}, elems...)
}
