// Package deadbreaker reports circuit breakers that cannot see the failures they are for.
package deadbreaker

import (
	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("deadbreaker", check)

const networkErrors callpath.Outcomes = 1<<callpath.Refused | 1<<callpath.Reset | 1<<callpath.Timeout

func check(paths []*callpath.Path, report func(finding.Finding)) {
	for _, passes := range rule.ByBreaker(paths) {
		for _, pass := range passes {
			checkPass(pass, report)
		}
	}
}

func checkPass(pass rule.Pass, report func(finding.Finding)) {
	b, p := pass.Breaker, pass.Paths[0]
	call := rule.CallName(p)
	f := finding.Finding{Pos: b.Use, Paths: pass.Paths, Steps: []finding.Step{{Pos: b.Pos, Text: "the breaker is built here"}, rule.CallStep(p)}}
	switch {
	case b.PerCall:
		f.Pos, f.Related = b.Pos, append(f.Related, b.Builder)
		f.Message = "this breaker is built anew each time for " + call + ", so it never counts enough failures to open"
		f.Steps = append(f.Steps, finding.Step{Pos: b.Builder, Text: "nothing keeps the breaker once this function returns"})
		f.Advice = "build the breaker once, and keep it with the client"
	case pass.Misses&networkErrors == networkErrors:
		f.Message = "the error of " + call + " never reaches its breaker, so the breaker never opens"
		f.Advice = "return the call's error from the guarded func"
	case pass.Misses&callpath.ServerError == callpath.ServerError && p.Protocol == callpath.HTTP:
		f.Message = "a 5xx from " + call + " counts as a success, so the breaker stays closed while the server fails"
		f.Advice = "check the status inside the guarded func, and return an error for 5xx"
	case len(p.Bounds) == 0 && p.Unsure == "" && !p.Stream && p.Context.Root != callpath.UnknownRoot:
		f.Strict = true
		f.Message = call + " has no timeout, so its breaker never learns that the server hangs"
		f.Advice = "give the guarded call a timeout"
	case b.Counts.Has(callpath.Canceled):
		f.Strict = true
		f.Message = "a cancelled caller counts as a failure of " + call + ", so the breaker can open while the server is healthy"
		f.Advice = "exclude context.Canceled from what the breaker counts"
	default:
		return
	}
	f.Strict = f.Strict || b.Builtin && !b.PerCall
	report(f)
}
