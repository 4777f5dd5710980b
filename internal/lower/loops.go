package lower

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/ir"
	"golang.org/x/tools/go/ssa"
)

// describeLoops records, for each loop, what a lap does and what outlives it.
func (b *body) describeLoops() {
	for i := range b.out.Loops {
		loop := &b.out.Loops[i]
		first, last := token.NoPos, token.NoPos
		for at := loop.Head; at < loop.End; at++ {
			for _, instr := range b.order[at].Instrs {
				if _, phi := instr.(*ssa.Phi); !phi && instr.Pos().IsValid() {
					if !first.IsValid() || instr.Pos() < first {
						first = instr.Pos()
					}
					last = max(last, instr.Pos())
				}
				if b.out.Blocks[at].Loop == int32(i) {
					b.noteLap(loop, instr)
				}
			}
		}
		head := b.order[loop.Head].Instrs
		if slices.ContainsFunc(head, awaitsTick) && !slices.ContainsFunc(head, isCounter) && !slices.ContainsFunc(b.order[loop.Head:loop.End], resetsTicker) {
			loop.Flags |= ir.Periodic
		}
		if slices.ContainsFunc(head, advances) {
			loop.Flags |= ir.Iterates
		}
		if list := b.counted(loop); list != nil && loop.Flags&ir.Ranges == 0 {
			loop.Flags, loop.Over = loop.Flags|ir.Counts, b.reg(list)
			if b.inReceiver(list) {
				loop.Flags |= ir.OverState
			}
		}
		if slices.ContainsFunc(b.order[loop.Head+1:loop.End], func(block *ssa.BasicBlock) bool { return b.leavesAtIndex(loop, block) }) {
			loop.Flags |= ir.CutShort
		}
		if b.serves(loop) {
			loop.Flags |= ir.Serves
		}
		loop.LiveOut = b.liveOut(loop)
		if first.IsValid() {
			loop.Line, loop.Col = b.lineCol(b.statement(first, last))
		}
	}
}

// statement returns the innermost for statement around a span of this
// function. A loop made by goto has none, and stands at its start.
func (b *body) statement(first, last token.Pos) token.Pos {
	for _, loop := range slices.Backward(b.loops) {
		if loop.Pos() <= first && last < loop.End() && loop.Pos() >= b.fn.Pos() {
			return loop.Pos()
		}
	}
	return first
}

func (b *body) noteLap(loop *ir.Loop, instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Next:
		b.ranges(loop, v.Iter, nil)
	case *ssa.IndexAddr:
		if b.counts(loop, v.Index) && slices.ContainsFunc(*v.Referrers(), isNoStore) {
			b.ranges(loop, v.X, pointee(v.Type()))
		}
	case *ssa.Index:
		if b.counts(loop, v.Index) {
			b.ranges(loop, v.X, v.Type())
		}
	case *ssa.Slice:
		if list, ok := core(v.Type()).(*types.Slice); ok && b.shortens(loop, v) {
			b.ranges(loop, v.X, list.Elem())
		}
	case *ssa.Send:
		loop.Flags |= ir.Blocking
	case *ssa.UnOp:
		if v.Op == token.ARROW {
			receives(loop, v.X)
		}
	case *ssa.Select:
		for _, state := range v.States {
			if state.Dir == types.RecvOnly {
				receives(loop, state.Chan)
			} else {
				loop.Flags |= ir.Blocking
			}
		}
	case *ssa.Call:
		if callee := v.Call.StaticCallee(); callee != nil && isJoin(b.funcName(callee)) {
			loop.Flags |= ir.Blocking
		}
	}
}

// shortens reports whether each lap goes on with the rest of a list: list = list[1:].
func (b *body) shortens(loop *ir.Loop, rest *ssa.Slice) bool {
	list, ok := rest.X.(*ssa.Phi)
	if !ok || rest.Low == nil || b.place[list.Block().Index] != loop.Head {
		return false
	}
	for i, from := range list.Block().Preds {
		if b.place[from.Index] >= loop.Head && list.Edges[i] != rest {
			return false
		}
	}
	return true
}

func isNoStore(instr ssa.Instruction) bool {
	_, store := instr.(*ssa.Store)
	return !store
}

func (b *body) ranges(loop *ir.Loop, collection ssa.Value, elem types.Type) {
	if loop.Flags&ir.Ranges == 0 {
		loop.Over = b.reg(collection)
		if b.inReceiver(collection) || elem != nil && kindOf(elem) == ir.Interface {
			loop.Flags |= ir.OverState
		}
		if elem != nil && kindOf(elem) == ir.Slice {
			loop.Flags |= ir.OverLists
		}
	}
	loop.Flags |= ir.Ranges
	// Numbers may be a table of waits. If they are items, the target shows it.
	if elem == nil || !kindOf(elem).IsNumber() {
		loop.Flags |= ir.Items
	}
}

func (b *body) inReceiver(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Range:
		return b.inReceiver(v.X)
	case *ssa.UnOp:
		return b.inReceiver(v.X)
	case *ssa.FieldAddr:
		name := strings.ToLower(b.typeName(v.X.Type()))
		return strings.HasSuffix(name, "config") || strings.HasSuffix(name, "settings") || b.inReceiver(v.X)
	case *ssa.Alloc: // a receiver that a closure captures
		return b.fn.Signature.Recv() != nil && v.Comment == b.fn.Params[0].Name()
	case *ssa.FreeVar:
		method := b.fn
		for method.Parent() != nil {
			method = method.Parent()
		}
		return method.Signature.Recv() != nil && v.Name() == method.Params[0].Name()
	}
	return b.fn.Signature.Recv() != nil && v == b.fn.Params[0]
}

// receives notes a channel that brings work. Ticks and signals bring none, and
// an error is the result of work already started.
func receives(loop *ir.Loop, channel ssa.Value) {
	ch, ok := core(channel.Type()).(*types.Chan)
	if !ok || kindOf(ch.Elem()) == ir.Time {
		return
	}
	loop.Flags |= ir.Blocking
	if _, made := channel.(*ssa.MakeChan); made || kindOf(ch.Elem()) == ir.Error || kindOf(ch.Elem()) == ir.Bool || ch.Elem().String() == "os.Signal" {
		return
	}
	if signal, ok := ch.Elem().Underlying().(*types.Struct); !ok || signal.NumFields() > 0 {
		loop.Flags |= ir.Receives
	}
}

func advances(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	if !ok || kindOf(call.Type()) != ir.Bool || call.Call.StaticCallee() == nil {
		return false
	}
	name := call.Call.StaticCallee().Name()
	return name == "Next" || name == "Scan"
}

// awaitsTick reports whether an instruction takes a tick before its block has called anything.
func awaitsTick(instr ssa.Instruction) bool {
	before := instr.Block().Instrs
	if slices.ContainsFunc(before[:slices.Index(before, instr)], mayFail) {
		return false
	}
	switch v := instr.(type) {
	case *ssa.UnOp:
		_, inField := v.X.(*ssa.UnOp) // such as of a backoff's ticker
		ranged := v.CommaOk && !inField && kindOf(v.Type().(*types.Tuple).At(0).Type()) == ir.Time
		return v.Op == token.ARROW && (ranged || isTicker(v.X))
	case *ssa.Select:
		return slices.ContainsFunc(v.States, func(s *ssa.SelectState) bool { return isTicker(s.Chan) })
	}
	return false
}

// resetsTicker reports whether a block changes a period, as a backoff does.
func resetsTicker(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(block.Instrs, func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		return ok && call.Call.StaticCallee() != nil && call.Call.StaticCallee().String() == "(*time.Ticker).Reset"
	})
}

func mayFail(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	return ok && kindOf(call.Type()) != ir.Chan
}

func isTicker(channel ssa.Value) bool {
	switch v := channel.(type) {
	case *ssa.UnOp:
		field, ok := v.X.(*ssa.FieldAddr)
		return ok && field.X.Type().String() == "*time.Ticker"
	case *ssa.Call:
		callee := v.Call.StaticCallee()
		return callee != nil && callee.String() == "time.Tick"
	}
	return false
}

func isCounter(instr ssa.Instruction) bool {
	phi, ok := instr.(*ssa.Phi)
	return ok && kindOf(phi.Type()) == ir.Int
}

// counts reports whether an index moves with the laps of the loop.
func (b *body) counts(loop *ir.Loop, index ssa.Value) bool {
	switch v := index.(type) {
	case *ssa.Phi:
		return b.place[v.Block().Index] == loop.Head
	case *ssa.BinOp:
		return b.counts(loop, v.X) || b.counts(loop, v.Y)
	case *ssa.Convert:
		return b.counts(loop, v.X)
	}
	return false
}

func (b *body) liveOut(loop *ir.Loop) []ir.Reg {
	set := map[ir.Reg]bool{}
	for _, block := range b.out.Blocks[loop.Head:loop.End] {
		for _, r := range block.Params {
			set[r] = true
		}
		for _, in := range block.Instrs {
			set[in.Dst] = in.Dst >= 0
		}
	}
	var live []ir.Reg
	read := func(regs []ir.Reg) {
		for _, r := range regs {
			if set[r] {
				live = append(live, r)
				set[r] = false
			}
		}
	}
	for _, block := range b.out.Blocks[loop.End:] {
		for _, in := range block.Instrs {
			read(in.Args)
		}
		for _, edge := range block.Succs {
			read(edge.Args)
		}
	}
	return live
}
