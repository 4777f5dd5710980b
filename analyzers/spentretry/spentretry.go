// Package spentretry reports attempts that reuse what the last one used up.
package spentretry

import (
	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("spentretry", check)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	for _, p := range paths {
		for _, r := range p.Retries {
			f := rule.OnRetry(p, r, r.Use)
			switch {
			case r.SpentBody.IsValid():
				// A client library looks after its own resends, and a gate may be a test of the body.
				f.Strict = r.SpentOn&callpath.Outage == 0 || r.Builtin || r.Gated
				f.Message = rule.CallName(p) + " is retried with a body that the first attempt has read, so later attempts fail or send nothing"
				f.Steps = append(f.Steps, finding.Step{Pos: r.SpentBody, Text: "the body is made once, and is not rewound"})
				f.Advice = "build the request and its body inside the attempt, or rewind the body first"
			case r.Expired.IsValid():
				f.Message = rule.CallName(p) + " is retried with a context that has already expired, so every later attempt fails at once"
				f.Steps = append(f.Steps, finding.Step{Pos: r.Expired, Text: "this one deadline serves all attempts, and does not end the retry"})
				f.Advice = "derive the timeout inside the attempt, or stop when the context ends"
			default:
				continue
			}
			report(f)
		}
	}
}
