// Package unboundedfanout reports a goroutine and a remote call for each element, with no limit.
package unboundedfanout

import (
	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("unboundedfanout", check)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	causes := rule.Causes{}
	for _, p := range paths {
		out := p.Fanout
		if out == nil || out.Limited || out.Size.Known || p.Stream {
			continue
		}
		source := "the size of this input is not known"
		if out.Queue {
			source = "work arrives here as fast as it is sent"
		}
		pooled := p.Protocol == callpath.SQL || p.Protocol == callpath.SDK // the client may hold them back
		f := finding.Finding{
			Pos: out.Go, Strict: out.Queue || out.Setup || pooled, Paths: []*callpath.Path{p},
			Message: "a goroutine is started for each element with no limit, so a large input sets off " + rule.CallName(p) + " many times at once",
			Steps:   []finding.Step{{Pos: out.Loop, Text: source}, {Pos: out.Go, Text: "nothing holds back the next goroutine"}, rule.CallStep(p)},
			Advice:  "limit the goroutines with errgroup's SetLimit, a semaphore or a pool of workers",
		}
		causes.Note(&f, out.Func) // its loops can share one limit
		report(f)
	}
}
