package eval

import "iter"

// leadsTo reports whether one block can follow another without a lap of a loop.
func (fn *function) leadsTo(from, to int32) bool { return from <= to && fn.ahead(from)[to] }

func (fn *function) ahead(from int32) []bool {
	ahead := make([]bool, len(fn.blocks))
	ahead[from] = true
	for b := from; int(b) < len(ahead); b++ {
		for _, edge := range fn.code.Blocks[b].Succs {
			ahead[edge.To] = ahead[edge.To] || ahead[b] && edge.To > b
		}
	}
	return ahead
}

// behind marks each block that leads to one, for a caller that asks about many.
func (fn *function) behind(to int32) []bool {
	behind := make([]bool, len(fn.blocks))
	behind[to] = true
	for b := to - 1; b >= 0; b-- {
		for _, edge := range fn.code.Blocks[b].Succs {
			behind[b] = behind[b] || edge.To > b && behind[edge.To]
		}
	}
	return behind
}

// condition returns the instruction whose result ends a block with a branch, and where each answer leads. It is nil for other blocks.
func (fn *function) condition(block int32) (test *site, holds, fails int32) {
	sites, succs := fn.blocks[block], fn.code.Blocks[block].Succs
	if len(sites) < 2 || len(succs) != 2 {
		return nil, 0, 0
	}
	return &sites[len(sites)-2], succs[0].To, succs[1].To
}

// passed yields the conditions that must have held for a site to be reached.
func (s *site) passed() iter.Seq[*site] {
	return func(yield func(*site) bool) {
		behind := s.fn.behind(s.block)
		for b := range s.block {
			test, holds, fails := s.fn.condition(b)
			if test != nil && behind[holds] && !behind[fails] && !yield(test) {
				return
			}
		}
	}
}
