// Package nobackoff reports retries that do not wait between attempts.
package nobackoff

import (
	"strings"
	"time"

	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("nobackoff", check)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	causes := rule.Causes{}
	rule.EachRetry(paths, func(p *callpath.Path, r *callpath.Retry) {
		w := r.Wait
		tiny := !w.None && !w.Hidden && w.Max.Known && w.Max.Value > 0 && w.Max.Value < float64(time.Microsecond)
		if !w.None && !tiny || w.Fixed || r.Mesh || r.Attempts.Known && r.Attempts.Value < 3 {
			return
		}
		f := rule.OnRetry(p, r, r.Use)
		f.Message = rule.CallName(p) + " is retried at once, so every attempt hits the server while it is still failing"
		f.Advice = "wait between attempts, longer each time and with jitter"
		switch {
		case tiny:
			f.Strict = true
			f.Steps = append(f.Steps, finding.Step{Pos: w.Pos, Text: "the wait is " + rule.Duration(w.Max.Value) + ": its unit is probably missing"})
		case r.Shape == callpath.Spinning:
			f.Strict = true
			f.Message = "this loop spins while " + rule.CallName(p) + " fails, which floods the server and burns a core"
		case w.Pos.IsValid():
			f.Steps = append(f.Steps, finding.Step{Pos: w.Pos, Text: "this wait is zero"})
		}
		// With no count in sight, it may be a single resend.
		f.Strict = f.Strict || r.On&callpath.Outage == 0 || !r.Attempts.Known && r.Ends&callpath.ByOther != 0
		// With a list of its own that changes, it may move on to another host.
		f.Strict = f.Strict || r.Reorders && strings.Contains(p.Host(), "{")
		if !w.Pos.IsValid() { // the helper has no wait for its callers to set
			causes.Note(&f, rule.LayerOf(p, r))
		}
		report(f)
	})
}
