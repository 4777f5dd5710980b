// Package unboundedfanout reports a goroutine and a remote call for each element, with no limit.
package unboundedfanout

import (
	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("unboundedfanout", check)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	first := map[ir.Pos]ir.Pos{} // each loop is one finding, at its first goroutine
	for _, p := range paths {
		out := p.Fanout
		if out == nil || out.Limited || out.Size.Known || p.Stream {
			continue
		}
		source := "the size of this input is not known"
		if out.Queue {
			source = "work arrives here as fast as it is sent"
		}
		if !first[out.Loop].IsValid() {
			first[out.Loop] = out.Go
		}
		pooled := p.Protocol == callpath.SQL || p.Protocol == callpath.SDK // the client may hold them back
		report(finding.Finding{
			Pos: first[out.Loop], Related: []ir.Pos{out.Go}, Strict: out.Queue || out.Setup || pooled, Paths: []*callpath.Path{p},
			Message: "a goroutine is started for each element with no limit, so a large input floods the server with " + rule.CallName(p),
			Steps:   []finding.Step{{Pos: out.Loop, Text: source}, {Pos: out.Go, Text: "nothing holds back the next goroutine"}, rule.CallStep(p)},
			Advice:  "limit the goroutines with errgroup's SetLimit, a semaphore or a pool of workers",
		})
	}
}
