// Package nonidempotentretry reports POSTs and PATCHes that a retry can run twice.
package nonidempotentretry

import (
	"net/http"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("nonidempotentretry", check)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	causes := rule.Causes{}
	rule.EachRetry(paths, func(p *callpath.Path, r *callpath.Retry) {
		risky := (r.On | r.Maybe) & callpath.MayHaveRun
		writes, proven := changesState(p)
		if !writes || risky == 0 || p.Harmless || r.Shape >= callpath.Supervisor {
			return
		}
		if p.Key.Kind == callpath.Conditional || p.Key.Kind == callpath.Keyed && !r.FreshKey {
			return
		}
		f := rule.OnRetry(p, r, r.Use)
		f.Related = append(f.Related, operation(p).Pos)
		if r.FreshKey {
			f.Strict = !proven
			f.Message = rule.CallName(p) + " is retried with a new idempotency key each time, so the server can run it twice"
			f.Steps = append(f.Steps, finding.Step{Pos: p.Key.Pos, Text: "the key " + p.Key.Name + " is made anew for each attempt"})
			f.Advice = "make the key once, before the first attempt"
		} else {
			f.Strict = !proven || p.Key.Kind != callpath.NoKey || looksHarmless(p) ||
				r.Builtin && !catalog.LooksLikeCreate(p.Callee) // a library may know that its own request is safe
			f.Message = rule.CallName(p) + " is retried with no idempotency key, so the server can run it twice"
			f.Steps = append(f.Steps, finding.Step{Pos: r.Pos, Text: "after " + r.Words(risky) + ", the server may already have run it"})
			f.Advice = "send one idempotency key with all attempts, or retry only a request that was not run (429, connection refused)"
		}
		f.Strict = f.Strict || r.On&callpath.MayHaveRun == 0 || r.MayBeOff()
		if r.Builtin {
			causes.Note(&f, rule.LayerOf(p, r))
		} else { // each operation needs a key of its own
			causes.Note(&f, [2]any{rule.LayerOf(p, r), operation(p).Pos})
		}
		if op := operation(p); op.Pos != p.Site {
			f.Steps = slices.Insert(f.Steps, 0, finding.Step{Pos: op.Pos, Text: ir.Short(op.Func) + " makes the request"})
		}
		report(f)
	})
}

// changesState reports whether a call may do harm if run twice, and whether that is proven.
func changesState(p *callpath.Path) (may, proven bool) {
	switch p.Protocol {
	case callpath.HTTP:
		proven = p.Method == http.MethodPost || p.Method == http.MethodPatch
		return proven || p.Method == "", proven
	case callpath.GRPC:
		return catalog.LooksLikeCreate(p.Method), false
	}
	return false, false
}

// operation returns the user's function that the request is for: the one that
// chose the method, or its caller if that is a plain Post.
func operation(p *callpath.Path) callpath.Frame {
	own := slices.DeleteFunc(slices.Clone(p.Stack), func(f callpath.Frame) bool { return !f.Own })
	at := len(own) - 1
	for i, f := range own {
		if f.Pos.File == p.MethodPos.File && (own[at].Pos.File != f.Pos.File || distance(f.Pos, p.MethodPos) < distance(own[at].Pos, p.MethodPos)) {
			at = i
		}
	}
	for at > 0 && catalog.IsPlainSender(own[at].Func) {
		at--
	}
	return own[at]
}

func distance(a, b ir.Pos) int { return max(a.Line-b.Line, b.Line-a.Line) }

// looksHarmless goes by the URL, and by the names of the code that makes the request.
func looksHarmless(p *callpath.Path) bool {
	op := operation(p)
	if path, _ := ir.Split(p.Callee); path != "net/http" && op.Func == p.Func && !catalog.IsPlainSender(p.Callee) {
		// A library chose POST, as many do for all their calls.
		if catalog.LooksHarmless("", p.Callee) || strings.Trim(p.URLPath(), "/{}") == "" && !catalog.LooksLikeCreate(p.Callee) {
			return true
		}
	}
	at := slices.Index(p.Stack, op)
	setting := p.Method == http.MethodPost && catalog.LooksLikeSetting(p.URLPath(), op.Func, p.Stack[max(at-1, 0)].Func, p.Callee)
	return setting || catalog.LooksHarmless(p.URLPath(), op.Func) ||
		slices.ContainsFunc(p.Stack[max(at-2, 0):at+1], func(f callpath.Frame) bool { return catalog.LooksLikeTelemetry(p.Target, f.Func) })
}
