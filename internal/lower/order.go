package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/ir"
)

// arrange puts the blocks in an order that lets the evaluator make one pass,
// going back only at the end of a loop. It splits the graph into strongly
// connected components and each of those again without its head, which finds
// loops made by goto as well.
func (b *body) arrange() {
	n := len(b.fn.Blocks)
	b.place = make([]int32, n)
	b.out.Blocks = make([]ir.Block, 0, n)
	b.arrangeRegion(b.fn.Blocks[:1], func(*ssa.BasicBlock) bool { return true }, -1)
	b.findMerges()
}

func (b *body) arrangeRegion(entries []*ssa.BasicBlock, inside func(*ssa.BasicBlock) bool, loop int32) {
	for _, group := range components(entries, inside, len(b.fn.Blocks)) {
		head := group[0]
		if len(group) == 1 && !slices.Contains(head.Succs, head) {
			b.append(head, loop)
			continue
		}
		inner := int32(len(b.out.Loops))
		b.out.Loops = append(b.out.Loops, ir.Loop{Head: int32(len(b.order)), Parent: loop})
		b.append(head, inner)
		members := make([]bool, len(b.fn.Blocks))
		for _, block := range group[1:] {
			members[block.Index] = true
		}
		b.arrangeRegion(head.Succs, func(block *ssa.BasicBlock) bool { return members[block.Index] }, inner)
		b.out.Loops[inner].End = int32(len(b.order))
	}
}

func (b *body) append(block *ssa.BasicBlock, loop int32) {
	b.place[block.Index] = int32(len(b.order))
	b.order = append(b.order, block)
	b.out.Blocks = append(b.out.Blocks, ir.Block{Loop: loop, Merge: -1})
}

// components returns strongly connected components in topological order, each
// with its first-reached block first (Tarjan's algorithm).
func components(entries []*ssa.BasicBlock, inside func(*ssa.BasicBlock) bool, n int) [][]*ssa.BasicBlock {
	var groups [][]*ssa.BasicBlock
	var stack []*ssa.BasicBlock
	low := make([]int, n) // 0 until reached; past n once in a group
	var visit func(*ssa.BasicBlock) int
	visit = func(block *ssa.BasicBlock) int {
		if !inside(block) {
			return n + 1
		}
		if low[block.Index] != 0 {
			return low[block.Index]
		}
		stack = append(stack, block)
		depth := len(stack)
		least := depth
		low[block.Index] = depth
		for _, succ := range slices.Backward(block.Succs) {
			least = min(least, visit(succ))
		}
		if least < depth {
			return least
		}
		groups = append(groups, slices.Clone(stack[depth-1:]))
		for _, member := range stack[depth-1:] {
			low[member.Index] = n + 1
		}
		stack = stack[:depth-1]
		return n + 1
	}
	for _, entry := range slices.Backward(entries) {
		visit(entry)
	}
	slices.Reverse(groups)
	return groups
}

// findMerges sets Merge to each block's nearest post-dominator on this lap.
// A back edge leads to the end of the lap, which every lap that goes on reaches.
func (b *body) findMerges() {
	// Node 2i is block i, and node 2*End-1 the end of the laps that stop there.
	exit := int32(2 * len(b.order))
	next := make([]int32, exit+1)
	for i := range next {
		next[i] = exit
	}
	node := func(from int32, to *ssa.BasicBlock) int32 {
		at := b.place[to.Index]
		if at <= from {
			return 2*b.out.Loops[b.out.Blocks[at].Loop].End - 1
		}
		return 2 * at
	}
	for _, loop := range b.out.Loops { // the last lap leads to where the loop's own test does
		for _, test := range []int32{loop.End - 1, loop.Head} {
			for _, succ := range b.order[test].Succs {
				if to := node(test, succ); to >= 2*loop.End {
					next[2*loop.End-1] = to
				}
			}
		}
	}
	for i, block := range slices.Backward(b.order) {
		merge := int32(-1)
		for _, succ := range block.Succs {
			to := node(int32(i), succ)
			for merge >= 0 && merge != to {
				if merge < to {
					merge = next[merge]
				} else {
					to = next[to]
				}
			}
			merge = to
		}
		if merge < 0 || merge == exit {
			continue
		}
		next[2*i] = merge
		if merge%2 == 0 {
			b.out.Blocks[i].Merge = merge / 2
		} else if loop := b.out.Blocks[i].Loop; loop >= 0 {
			b.out.Blocks[i].Merge = b.out.Loops[loop].Head
		}
	}
}
