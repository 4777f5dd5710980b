// Package layeredretry reports retries that nest, so that their attempts multiply.
package layeredretry

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("layeredretry", check).AcrossServices()

func check(paths []*callpath.Path, report func(finding.Finding)) {
	causes := rule.Causes{}
	for _, p := range paths {
		// A supervisor is strict, and must not hide the bounded layers within it.
		bounded := *p
		bounded.Retries = slices.Clone(p.Retries)
		for n := len(bounded.Retries); n > 0 && supervises(bounded.Retries[n-1]); n-- {
			bounded.Retries = bounded.Retries[:n-1]
		}
		checkStack(p, &bounded, causes, report)
		if len(bounded.Retries) < len(p.Retries) {
			checkStack(p, p, causes, report)
		}
	}
}

func supervises(r *callpath.Retry) bool {
	return r.Shape >= callpath.Supervisor || r.Ends&(callpath.ByCount|callpath.ByTime) == 0
}

func checkStack(p, view *callpath.Path, causes rule.Causes, report func(finding.Finding)) {
	layers, on, requests, exact := view.Stacked()
	if len(layers) < 2 || outOfTime(view, layers) {
		return
	}
	outer := layers[len(layers)-1]
	chosen := slices.IndexFunc(layers, func(r *callpath.Retry) bool { return !r.Builtin })
	if chosen < 0 && p.Hops == nil {
		return // all inside libraries
	}
	doubtful := func(r *callpath.Retry) bool { return rule.MayBeNoRetry(p, r) || r != layers[0] && r.Steady() }
	f := finding.Finding{
		Pos: outer.Use, Strict: slices.ContainsFunc(layers[1:], supervises) || slices.ContainsFunc(layers, doubtful), Paths: []*callpath.Path{p}, Retry: outer,
		Advice: "retry at one layer only: switch the others off, or stop when the inner one gives up",
	}
	if outer.Builtin && p.Hops == nil { // every call of the SDK has the same cause
		f.Pos = layers[chosen].Setup
	}
	var counts []string
	hops := p.Hops
	followHops := func(toLayer int) {
		for ; len(hops) > 0 && hops[0].Within > toLayer; hops = hops[1:] {
			f.Steps, f.Strict = append(f.Steps, rule.HopStep(hops[0])), f.Strict || hops[0].Guess
		}
	}
	for _, r := range slices.Backward(layers) {
		followHops(slices.Index(view.Retries, r))
		f.Steps = append(f.Steps, rule.RetryStep(r))
		f.Related = append(f.Related, r.Use)
		if n := r.Counts[on]; n > 0 {
			counts = append(counts, strconv.Itoa(n))
		} else {
			counts = append(counts, "n")
		}
	}
	followHops(-1)
	product := strings.Join(counts, " x ")
	if exact {
		product += " = " + strconv.Itoa(requests)
	}
	f.Message = fmt.Sprintf("%d retry layers nest around %s%s, so one failure becomes %s requests to a server that is already failing", len(layers), rule.CallName(p), across(p), product)
	f.Steps = append(f.Steps, finding.Step{Pos: p.Site, Text: fmt.Sprintf("after %s, %s is sent %s times", outer.Words(1<<on), rule.CallName(p), product)})
	if p.Client.Pos.IsValid() && p.Hops == nil { // wherever two layers meet around a client, one edit parts them
		causes.Note(&f, [3]any{kind(outer), kind(layers[len(layers)-2]), p.Client.Pos})
	}
	report(f)
}

// outOfTime reports whether a deadline around the layers ends before the innermost can give up.
func outOfTime(p *callpath.Path, layers []*callpath.Retry) bool {
	inner := layers[0]
	least := inner.Wait.First.Value * (inner.Attempts.Value - 1)
	return inner.Wait.First.Known && slices.ContainsFunc(p.Bounds, func(b callpath.Bound) bool {
		return b.Kind == callpath.Deadline && b.Within > slices.Index(p.Retries, layers[1]) && b.Limit.Known && !b.Limit.Configured && b.Limit.Value <= least
	})
}

// across names the services that a path runs through, if there are several.
func across(p *callpath.Path) string {
	if p.Hops == nil {
		return ""
	}
	names := []string{ir.PackageName(p.Entry.Service())}
	for _, hop := range p.Hops {
		names = append(names, ir.PackageName(hop.Handler.Service()))
	}
	return " across " + strings.Join(names[:len(p.Hops)], ", ") + " and " + names[len(p.Hops)]
}

// kind tells the user's loops apart, but not the uses of one library.
func kind(r *callpath.Retry) rule.Layer {
	if r.Library != "" && !r.Mesh {
		return rule.Layer{Library: r.Library}
	}
	return rule.Layer{At: r.Pos}
}
