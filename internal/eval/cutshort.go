package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// runCutShort makes a root of each function that has been entered, but never as far
// as its remote call. The test that held it back may be one that we got wrong, such
// as of a map that another goroutine has yet to fill.
func (e *evaluator) runCutShort(own []*ir.Package) {
	for _, p := range own {
		for _, code := range p.Funcs {
			fn := e.function(code.Name)
			if !fn.reached || !e.isRoot(fn) || makes(code) {
				continue
			}
			if forced := e.waysToSkipped(fn); forced != nil {
				e.runRoot(&root{target: ref{fn: fn, val: fn.captured}, forced: forced})
			}
		}
	}
}

// waysToSkipped returns the blocks that have never run and lead to a remote call, or nil.
// It leaves out a call that is the alternative to one which has run: the test between
// those is likely to be of a setting, and right.
func (e *evaluator) waysToSkipped(fn *function) []bool {
	if !slices.Contains(fn.visited, false) {
		return nil
	}
	// Whether a call that has run, and one that has not, lies ahead of each block.
	made, skipped := make([]bool, len(fn.blocks)), make([]bool, len(fn.blocks))
	found := false
	for b, block := range slices.Backward(fn.code.Blocks) {
		calls := false
		for i := range fn.blocks[b] {
			calls = calls || e.mayCallRemote(&fn.blocks[b][i])
		}
		made[b], skipped[b] = calls && fn.visited[b], calls && !fn.visited[b]
		for _, edge := range block.Succs {
			if int(edge.To) > b {
				made[b], skipped[b] = made[b] || made[edge.To], skipped[b] || skipped[edge.To] && !fn.visited[b]
			}
		}
		for i, edge := range block.Succs {
			if len(block.Succs) == 2 && fn.visited[b] && skipped[edge.To] {
				other, ranges := block.Succs[1-i].To, block.Loop >= 0 && fn.code.Loops[block.Loop].Head == int32(b) && takesItems(&fn.code.Loops[block.Loop])
				skipped[edge.To] = ranges || !made[other]
				found = found || skipped[edge.To]
			}
		}
	}
	if !found {
		return nil
	}
	return skipped
}

// mayCallRemote reports whether a site calls a function that has made a remote call, or a network library in a way that can fail.
func (e *evaluator) mayCallRemote(s *site) bool {
	switch {
	case s.Op == ir.Call && e.callee(s).effects&callsRemote != 0:
		return true
	case s.Op != ir.Call && s.Op != ir.CallMethod:
		return false
	}
	path, _ := ir.Split(cmp.Or(s.Type, s.Name))
	return strings.HasSuffix(s.Sig, string(rune(ir.Error))) && path != "" && e.pkg(path).dep.Network
}
