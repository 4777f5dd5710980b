// Package unboundedretry reports retries with no end, and waits with no cap.
package unboundedretry

import (
	"time"

	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("unboundedretry", check)

// absurd is a wait that nobody means: the call is abandoned in all but name.
const absurd = float64(24 * time.Hour)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	rule.EachRetry(paths, func(p *callpath.Path, r *callpath.Retry) {
		f, w := rule.OnRetry(p, r, r.Use), r.Wait
		f.Advice = "cap the wait before it is converted to a duration"
		outOfTime := r.Ends&callpath.ByTime != 0 && w.Max.Value >= absurd // it ends before it waits that long
		switch {
		case w.Overflows && !outOfTime:
			f.Message = "the wait between attempts at " + rule.CallName(p) + " grows until it overflows, and then the retry stalls or spins"
			f.Steps = append(f.Steps, finding.Step{Pos: w.Pos, Text: "the wait passes the largest time.Duration"})
		case w.Uncapped && w.Max.Value >= absurd && !outOfTime:
			f.Message = "the wait between attempts at " + rule.CallName(p) + " grows with no cap, so it goes on long after the server is back"
			f.Steps = append(f.Steps, finding.Step{Pos: w.Pos, Text: "the wait reaches " + rule.Duration(w.Max.Value)})
		case r.Ends == 0 && r.Shape == callpath.Plain:
			f.Strict = f.Strict || r.On&callpath.Outage == 0 || w.Hidden
			f.Message = "only success ends the retry of " + rule.CallName(p) + ", so a lasting failure holds its caller forever"
			f.Advice = "limit the attempts or the total time, or stop when a context ends"
		case w.NoCeiling && r.Ends&callpath.ByTime == 0:
			f.Strict = true
			f.Message = "the retry of " + rule.CallName(p) + " obeys any Retry-After, so the server can hold it for days"
			f.Advice = "give up when Retry-After is longer than the caller can wait"
		default:
			return
		}
		report(f)
	})
}
