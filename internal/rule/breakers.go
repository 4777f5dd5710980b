package rule

import "github.com/reslint/reslint/internal/callpath"

// A Pass is one use of a breaker, with the calls that it lets through together.
type Pass struct {
	Breaker callpath.Breaker // as it guards the first of them
	Paths   []*callpath.Path
	Misses  callpath.Outcomes // the failures that it misses in all of them
}

// ByBreaker returns the passes of each breaker.
func ByBreaker(paths []*callpath.Path) [][]Pass {
	var all [][]Pass
	breakers, passes := map[string]int{}, map[int]int{}
	for _, p := range paths {
		for _, b := range p.Breakers {
			i, ok := breakers[b.ID]
			if !ok {
				i, breakers[b.ID] = len(all), len(all)
				all = append(all, nil)
			}
			j, ok := passes[b.Pass]
			if !ok {
				j, passes[b.Pass] = len(all[i]), len(all[i])
				all[i] = append(all[i], Pass{Breaker: b, Misses: b.Misses})
			}
			all[i][j].Paths = append(all[i][j].Paths, p)
			all[i][j].Misses &= b.Misses
		}
	}
	return all
}
