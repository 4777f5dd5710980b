// Package layeredretry reports retries that nest, so that their attempts multiply.
package layeredretry

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("layeredretry", check)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	for _, p := range paths {
		// A supervisor is strict, and must not hide the bounded layers within it.
		bounded := *p
		bounded.Retries = slices.Clone(p.Retries)
		for n := len(bounded.Retries); n > 0 && supervises(bounded.Retries[n-1]); n-- {
			bounded.Retries = bounded.Retries[:n-1]
		}
		checkStack(p, &bounded, report)
		if len(bounded.Retries) < len(p.Retries) {
			checkStack(p, p, report)
		}
	}
}

func supervises(r *callpath.Retry) bool {
	return r.Shape >= callpath.Supervisor || r.Ends&(callpath.ByCount|callpath.ByTime) == 0
}

func checkStack(p, view *callpath.Path, report func(finding.Finding)) {
	layers, on, requests, exact := view.Stacked()
	if len(layers) < 2 {
		return
	}
	inner, outer := layers[0], layers[len(layers)-1]
	if outer.Builtin && inner.Pos == outer.Pos {
		return // all inside one library
	}
	f := finding.Finding{
		Pos: outer.Use, Strict: slices.ContainsFunc(layers[1:], supervises), Paths: []*callpath.Path{p}, Retry: outer,
		Advice: "retry at one layer only: switch the others off, or stop when the inner one gives up",
	}
	var counts []string
	for _, r := range slices.Backward(layers) {
		f.Steps = append(f.Steps, rule.RetryStep(r))
		f.Related = append(f.Related, r.Use)
		if n := r.Counts[on]; n > 0 {
			counts = append(counts, strconv.Itoa(n))
		} else {
			counts = append(counts, "n")
		}
	}
	product := strings.Join(counts, " x ")
	if exact {
		product += " = " + strconv.Itoa(requests)
	}
	f.Message = fmt.Sprintf("%d retry layers nest around %s, so one failure becomes %s requests to a server that is already failing", len(layers), rule.CallName(p), product)
	f.Steps = append(f.Steps, finding.Step{Pos: p.Site, Text: fmt.Sprintf("after %s, %s is sent %s times", on, rule.CallName(p), product)})
	report(f)
}
