// Package blindretry reports retries of failures that cannot go away.
package blindretry

import (
	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("blindretry", check)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	causes := rule.Causes{}
	rule.EachRetry(paths, func(p *callpath.Path, r *callpath.Retry) {
		if r.Shape >= callpath.Supervisor || r.Mesh {
			return
		}
		f := rule.OnRetry(p, r, r.Use)
		hasStatus := p.Protocol == callpath.HTTP || p.Protocol == callpath.GRPC
		switch {
		case r.On.Has(callpath.BreakerOpen):
			f.Message = rule.CallName(p) + " is retried when its breaker is open, so the caller waits through attempts that are all refused"
			f.Advice = "stop retrying when the breaker refuses the call"
			if len(p.Breakers) > 0 {
				f.Steps = append(f.Steps, finding.Step{Pos: p.Breakers[0].Use, Text: "this breaker's refusal is retried like any failure"})
			}
		case hasStatus && r.On&callpath.Permanent == callpath.Permanent:
			f.Strict = f.Strict || r.Attempts.Known && r.Attempts.Value < 3 || r.Ends&^callpath.ByOther == callpath.ByCancel || r.Steady() && r.Ends != 0
			f.Message = rule.CallName(p) + " is retried even when the server rejects it as invalid, which only adds load and delay"
			f.Steps = append(f.Steps, finding.Step{Pos: r.Call, Text: "a 400 or 404 leads to another attempt"})
			f.Advice = "retry only network errors, 429 and 5xx, and return the others at once"
		case p.Protocol == callpath.HTTP && r.On.Has(callpath.Status429) && !r.Wait.RetryAfter && !r.Wait.Hidden && !r.Builtin:
			f.Strict = true
			f.Message = rule.CallName(p) + " is retried after a 429 without reading Retry-After, so it comes back before the server allows"
			f.Advice = "wait at least as long as Retry-After says"
		default:
			return
		}
		causes.Note(&f, [2]any{rule.LayerOf(p, r), f.Advice})
		report(f)
	})
}
