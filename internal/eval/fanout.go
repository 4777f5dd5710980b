package eval

import (
	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// gates records when the path last waited for a slot.
type gates struct {
	last  int    // the step
	size  *value // of that gate
	sized int    // the step of the last gate that is as wide as its input
}

// gate notes a wait that holds back other goroutines: a channel, a semaphore.
func (e *evaluator) gate(size *value) {
	switch e.top.effects |= builds; {
	case e.trial != nil:
	case size.has(sized):
		e.gates.sized = e.steps
	default:
		e.gates.last, e.gates.size = e.steps, size
	}
}

func (f *frame) isGoroutine() bool { return f.mode == ir.Go }

// fanout finds the loop that starts the goroutine in which a call runs.
func (e *evaluator) fanout() *callpath.Fanout {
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
				out.Setup = out.Setup || own > 0 || f.timer != nil || e.runsForGood(g)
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
	for f := e.top; f != g.parent; f = f.parent {
		if l := f.fn.code.Blocks[f.site.block].Loop; l >= 0 && f.fn.own && f.fn.code.Loops[l].Flags&(ir.Ranges|ir.Iterates) == 0 && !f.bounded {
			return true
		}
	}
	return false
}

func (e *evaluator) describeFanout(f *frame, l int32, spawn *site) *callpath.Fanout {
	loop, lap := &f.fn.code.Loops[l], &f.laps[l]
	out := &callpath.Fanout{Loop: f.loopPos(l), Go: spawn.pos(), Func: f.fn.name, Queue: loop.Flags&ir.Receives != 0}
	switch {
	case e.gates.last >= lap.start && !out.Queue:
		out.Limited, out.Limit = true, e.gates.size.number()
	case out.Queue:
		out.Limited = e.gates.size != nil && e.gates.last >= lap.start && e.gates.size.hi > 0
	case loop.Flags&(ir.Ranges|ir.Counts|ir.Iterates) == 0:
		out.Limited = true // a pool of workers
	default:
		out.Limited = loop.Flags&ir.Blocking != 0 && e.gates.sized < lap.start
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

func (f *frame) loopPos(l int32) ir.Pos {
	if loop := &f.fn.code.Loops[l]; loop.Line > 0 {
		return ir.Pos{File: f.site.pos().File, Line: int(loop.Line), Col: int(loop.Col)}
	}
	return f.site.pos()
}
