package eval

import (
	"slices"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

func (f *frame) isGoroutine() bool { return f.mode == ir.Go }

// fanout finds the loop that starts the goroutine in which a call runs.
func (e *evaluator) fanout(protocol callpath.Protocol) *callpath.Fanout {
	for g := e.top; g != nil && !g.runsOnce(); g = g.parent {
		if !g.isGoroutine() || !g.parent.fn.own && e.top.ownFrame().depth < g.depth {
			continue // a library's own goroutines are its own affair
		}
		if g.parent.fn.pkg.path == "time" {
			return nil
		}
		own := 0
		for f := g.parent; f != nil && own < 2 && g.parent.ownFrame() != nil; f = f.parent {
			if l := f.fn.code.Blocks[f.site.block].Loop; l >= 0 && f.fn.own {
				out := e.describeFanout(f, l, g.parent.ownFrame().site)
				connects := protocol == callpath.Dial && f.fn.code.Flags&ir.Joins == 0 // to keep a connection with each peer
				// A function that starts a goroutine of its own may have its own reasons to be called seldom.
				indirect := own > 0 && !g.parent.ownFrame().fn.code.Takes(ir.Function)
				shares := f.fn.code.Loops[l].Flags&ir.OverLists != 0 && e.loopsOverItems(g) // the input may be split among a few workers
				out.Setup = out.Setup || indirect || shares || f.timer != nil || connects || e.runsForGood(g)
				return out
			}
			if f.fn.own {
				own++
			}
			if f.isGoroutine() {
				break
			}
		}
	}
	return nil
}

// runsForGood reports whether a goroutine makes its call in a loop of its own,
// as a monitor does. Nobody starts those for each element of an input.
func (e *evaluator) runsForGood(g *frame) bool {
	if slices.ContainsFunc(g.fn.code.Loops, func(l ir.Loop) bool { return l.Flags&ir.Periodic != 0 }) {
		return true
	}
	for f := e.top; f != g.parent; f = f.parent {
		if l := f.fn.code.Blocks[f.site.block].Loop; l >= 0 && f.fn.own && f.fn.code.Loops[l].Flags&(ir.Ranges|ir.Iterates) == 0 && !f.bounded {
			return true
		}
	}
	return false
}

// loopsOverItems reports whether the user's code, from a frame inwards, is at one element of a collection or at one message.
func (e *evaluator) loopsOverItems(from *frame) bool {
	for f := e.top; f != from.parent; f = f.parent {
		for l := f.fn.code.Blocks[f.site.block].Loop; l >= 0; l = f.fn.code.Loops[l].Parent {
			if f.fn.own && f.fn.code.Loops[l].Flags&(ir.Items|ir.Receives|ir.Iterates) != 0 {
				return true
			}
		}
	}
	return false
}

func (e *evaluator) describeFanout(f *frame, l int32, spawn *site) *callpath.Fanout {
	loop, lap := &f.fn.code.Loops[l], &f.laps[l]
	out := &callpath.Fanout{Loop: f.loopPos(l), Go: spawn.pos(), Func: f.fn.name, Queue: loop.Flags&ir.Receives != 0}
	switch gate := e.st.gates.within(lap); {
	case out.Queue:
		out.Limited = gate != nil && gate.size.hi > 0
	case gate != nil:
		out.Limited, out.Limit = true, gate.size.number()
	case loop.Flags&(ir.Ranges|ir.Counts|ir.Iterates) == 0:
		out.Limited = true // a pool of workers
	default:
		out.Limited = (loop.Flags&ir.Blocking != 0 || e.callsReceiver(f, loop)) && e.st.gates.sized < lap.start
	}
	if loop.Flags&(ir.Ranges|ir.Counts) != 0 {
		over := f.get(e, loop.Over)
		if len(over.refs) > 0 {
			over = e.load1(over).with(over.flags & setup)
		}
		if over.isNil() || over.atoms&(isList|isStruct) != 0 && !over.has(open) && over.get(otherKeys) == nil {
			out.Size = callpath.Number{Known: true, Value: float64(len(over.fields))}
		}
		out.Limited = out.Limited || over.has(chunk)
		out.Setup = over.has(setup) || loop.Flags&(ir.OverState|ir.CutShort) != 0 || f.sizeTested
	}
	return out
}

// callsReceiver reports whether a loop waits for a func of the user's that takes from a channel.
// It may do so only on later laps, to keep a window of goroutines.
func (e *evaluator) callsReceiver(f *frame, loop *ir.Loop) bool {
	for _, block := range f.fn.blocks[loop.Head:loop.End] {
		for i := range block {
			var fn *function
			switch s := &block[i]; {
			case s.Mode != ir.Plain || s == f.site:
			case s.Op == ir.Call:
				fn = e.callee(s)
			case s.Op == ir.CallValue && len(f.get(e, s.Args[0]).refs) == 1:
				fn = f.get(e, s.Args[0]).refs[0].fn
			}
			if fn != nil && fn.pkg.own && e.link(fn) && hasInstr(fn.code, func(in ir.Instr) bool { return in.Op == ir.Receive }) {
				return true
			}
		}
	}
	return false
}

func (f *frame) loopPos(l int32) ir.Pos {
	if loop := &f.fn.code.Loops[l]; loop.Line > 0 {
		return ir.Pos{File: f.site.pos().File, Line: int(loop.Line), Col: int(loop.Col)}
	}
	return f.site.pos()
}
