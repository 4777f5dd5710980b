package eval

import (
	"slices"

	"github.com/reslint/reslint/internal/ir"
)

// goesOnToServe reports whether a call is followed, within the given loop of the
// first frame, by a loop that runs until something breaks.
func (e *evaluator) goesOnToServe(frames []*frame, loop int32) bool {
	for i, f := range frames {
		code := f.fn.code
		if f.fn.pkg.model || loop < 0 {
			continue
		}
		end := int32(len(code.Blocks))
		if i == 0 {
			end = code.Loops[loop].End
		}
		for b, ahead := range f.fn.ahead(f.site.block)[:end] {
			first := 0
			if int32(b) == f.site.block {
				first = int(f.site.index) + 1
			}
			if ahead && (first == 0 && startsServing(code, int32(b)) || e.callsServer(f.fn.blocks[b][first:], 2)) {
				return true
			}
		}
	}
	return false
}

func startsServing(code *ir.Func, block int32) bool {
	return slices.ContainsFunc(code.Loops, func(l ir.Loop) bool { return l.Head == block && l.Flags&ir.Serves != 0 })
}

// callsServer reports whether one of the calls waits for a function of the user's that has such a loop.
func (e *evaluator) callsServer(sites []site, depth int) bool {
	for i := range sites {
		s := &sites[i]
		if s.Op != ir.Call || s.Mode != ir.Plain || !e.callee(s).pkg.own || !e.link(s.callee) {
			continue
		}
		for b, block := range s.callee.blocks {
			if startsServing(s.callee.code, int32(b)) || depth > 1 && e.callsServer(block, depth-1) {
				return true
			}
		}
	}
	return false
}

// servesAfterwards reports whether such a loop follows a frame's call, directly within the given one.
func (f *frame) servesAfterwards(loop int32) bool {
	return loop >= 0 && slices.ContainsFunc(f.fn.code.Loops, func(l ir.Loop) bool {
		return l.Parent == loop && l.Flags&ir.Serves != 0 && l.Head > f.site.block && f.fn.leadsTo(f.site.block, l.Head)
	})
}
