// Package sharedbreaker reports one circuit breaker that guards unrelated dependencies.
package sharedbreaker

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("sharedbreaker", check)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	for _, passes := range rule.ByBreaker(paths) {
		if !passes[0].Breaker.Keyed {
			checkBreaker(passes, report)
		}
	}
}

func checkBreaker(passes []rule.Pass, report func(finding.Finding)) {
	f := finding.Finding{Pos: passes[0].Breaker.Pos, Advice: "use one breaker for each dependency"}
	made := finding.Step{Pos: f.Pos, Text: "the breaker is built here"}
	if name := passes[0].Breaker.Name; name != "" {
		made.Text = "the name " + name + " is one breaker for the whole process"
	}
	for _, pass := range passes {
		f.Paths, f.Related = append(f.Paths, pass.Paths...), append(f.Related, pass.Breaker.Use)
	}
	for _, pass := range passes {
		if p := pass.Paths[0]; p.TargetFromData && !pass.Breaker.PerItem {
			f.Message = "one breaker guards hosts that come from data, so one failing host shuts off all the others"
			f.Steps = []finding.Step{made, {Pos: p.Site, Text: "the host of this call differs from one item to the next"}}
			f.Advice = "keep a breaker for each host"
			report(f)
			return
		}
	}
	for _, unrelated := range []func(p, q *callpath.Path) bool{otherDependency, otherOperation} {
		if p, q := findPair(passes, unrelated); p != nil {
			f.Message = "one breaker guards both " + name(p, f.Strict) + " and " + name(q, f.Strict) + ", so when one fails the other is shut off"
			f.Steps = []finding.Step{made, guarded(p), guarded(q)}
			report(f)
			return
		}
		f.Strict, f.Advice = true, "use a breaker for each operation, if they fail apart"
	}
}

// findPair looks for two passes, in one program, that have no call in common.
func findPair(passes []rule.Pass, unrelated func(p, q *callpath.Path) bool) (*callpath.Path, *callpath.Path) {
	for i, a := range passes {
		for _, b := range passes[:i] {
			p, q := b.Paths[0], a.Paths[0]
			if p.Entry.Program != q.Entry.Program && p.Entry.Program != "" && q.Entry.Program != "" {
				continue
			}
			related := slices.ContainsFunc(a.Paths, func(p *callpath.Path) bool {
				return slices.ContainsFunc(b.Paths, func(q *callpath.Path) bool { return !unrelated(p, q) })
			})
			if !related {
				return p, q
			}
		}
	}
	return nil, nil
}

func otherDependency(p, q *callpath.Path) bool {
	if p.Protocol != q.Protocol {
		return isDistinct(p.Protocol) && isDistinct(q.Protocol)
	}
	a, b := p.Host(), q.Host()
	return a != b && (isLiteral(a) && isLiteral(b) || isSetting(a) && isSetting(b) || areSiblings(a, b))
}

// isDistinct is false for what may be a part, or another name, of any protocol.
func isDistinct(protocol callpath.Protocol) bool {
	return protocol != callpath.Dial && protocol != callpath.SDK && protocol != "tcp" && protocol != "tls"
}

func isLiteral(host string) bool { return host != "" && !strings.Contains(host, "{") }

// isSetting reports whether a host is one flag or environment variable. Two
// fields may hold the same address, copied.
func isSetting(host string) bool {
	return strings.HasPrefix(host, "{$") || strings.HasPrefix(host, "{-")
}

// areSiblings reports whether two hosts are fields of one struct.
func areSiblings(a, b string) bool {
	owner, _, isField := strings.Cut(a, ".")
	return isField && strings.HasPrefix(a, "{") && strings.HasPrefix(b, owner+".") && owner != "{URL"
}

func otherOperation(p, q *callpath.Path) bool {
	a, _, _ := strings.Cut(strings.TrimPrefix(p.URLPath(), "/"), "/")
	b, _, _ := strings.Cut(strings.TrimPrefix(q.URLPath(), "/"), "/")
	return a != b && isLiteral(a) && isLiteral(b)
}

func name(p *callpath.Path, operation bool) string {
	switch host := p.Host(); {
	case operation:
		return rule.CallName(p)
	case p.Protocol == callpath.SQL:
		return "the database"
	case isLiteral(host) || isSetting(host) || strings.Contains(host, "."):
		return strings.Trim(host, "{}")
	}
	return "the " + string(p.Protocol) + " calls of " + ir.Short(p.Func)
}

func guarded(p *callpath.Path) finding.Step {
	return finding.Step{Pos: p.Site, Text: "it guards " + rule.CallName(p)}
}
