// Package timebudget reports retries that their own deadline leaves no time for.
package timebudget

import (
	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("timebudget", check)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	for _, p := range paths {
		for i, r := range p.Retries {
			attempt, overall := tightest(p.Bounds, i, false), tightest(p.Bounds, i, true)
			if overall == nil || r.On&callpath.Outage == 0 || r.Shape >= callpath.Supervisor {
				continue
			}
			limit := rule.Duration(overall.Limit.Value)
			f, deadline := rule.OnRetry(p, r, overall.Pos), "this deadline"
			if overall.Kind == callpath.MeshTimeout {
				f.Pos, deadline = p.Site, "the mesh route's timeout"
			}
			f.Steps = append(f.Steps, finding.Step{Pos: overall.Pos, Text: "all attempts together have " + limit})
			switch first := r.Wait.First; {
			case first.Known && first.Value >= overall.Limit.Value && (!r.Builtin || first.Chosen):
				wait := rule.Duration(first.Value)
				f.Message = "the first wait of " + wait + " outlasts " + deadline + " of " + limit + ", so " + rule.CallName(p) + " is never retried"
				f.Steps = append(f.Steps, finding.Step{Pos: r.Setup, Text: "the first wait is at least " + wait})
				f.Advice = "shorten the wait or lengthen the deadline"
			case attempt != nil && attempt.Limit.Chosen && attempt.Limit.Value >= overall.Limit.Value && r.On.Has(callpath.Timeout) &&
				(!r.Builtin || attempt.Kind == callpath.Deadline):
				each := rule.Duration(attempt.Limit.Value)
				f.Message = "one attempt may take " + each + " but " + deadline + " is " + limit + ", so " + rule.CallName(p) + " is never retried when it is slow"
				f.Steps = append(f.Steps, finding.Step{Pos: attempt.Pos, Text: "each attempt has " + each})
				f.Advice = "give each attempt a fraction of the deadline"
			default:
				continue
			}
			f.Strict = false
			report(f)
		}
	}
}

// tightest returns the shortest constant bound around a layer, or within it.
func tightest(bounds []callpath.Bound, layer int, around bool) *callpath.Bound {
	var best *callpath.Bound
	for i, b := range bounds {
		if b.Within > layer != around || b.Kind == callpath.Abandon {
			continue
		}
		if !b.Limit.Known || b.Limit.Configured {
			if !around {
				return nil // it may be the shortest
			}
		} else if b.Limit.Value > 1 && (best == nil || b.Limit.Value < best.Limit.Value) {
			best = &bounds[i]
		}
	}
	return best
}
