// Package lostdeadline reports waits that ignore the context their caller was given.
package lostdeadline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("lostdeadline", check)

// noticeable is how long a wait must be for ignoring a context to matter.
const noticeable = float64(time.Second)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	first := map[string]ir.Pos{} // a function that lacks a context is one cause, however many calls it makes
	for _, p := range paths {
		if p.Context.Dropped == nil {
			continue
		}
		f := dropped(p)
		if maker, _, _ := strings.Cut(p.Context.Func, "$"); !f.Strict && !strings.HasPrefix(p.Context.Dropped.Func+"$", maker+"$") {
			first[maker] = cmp.Or(first[maker], f.Pos)
			f.Pos, f.Related = first[maker], append(f.Related, f.Pos)
		}
		report(f)
	}
	rule.EachRetry(paths, func(p *callpath.Path, r *callpath.Retry) {
		w := r.Wait
		if r.Holder == nil || w.None || w.Cancelable || w.Hidden || w.Fixed || r.Builtin && p.Context.Dropped != nil {
			return
		}
		f := rule.OnRetry(p, r, w.Pos)
		f.Strict = r.Builtin || w.Max.Value < noticeable && !w.NoCeiling
		f.Message = "the wait between attempts at " + rule.CallName(p) + " ignores the context, so the work goes on after its caller has gone"
		f.Steps = []finding.Step{holderStep(r.Holder), rule.RetryStep(r), {Pos: w.Pos, Text: "the context cannot interrupt this wait"}}
		f.Advice = "wait in a select with ctx.Done(), or give the context to the retry library"
		report(f)
	})
}

func dropped(p *callpath.Path) finding.Finding {
	ctx, holder := p.Context, p.Context.Dropped
	cause := finding.Step{Pos: ctx.Pos, Text: "a new context begins here"}
	if ctx.Implicit {
		cause.Text = "the call is given no context"
	}
	// A function that uses its context, yet sets a separate deadline, may mean to.
	apart := holder.Used && !holder.Request && !ctx.Implicit &&
		slices.ContainsFunc(p.Bounds, func(b callpath.Bound) bool { return b.Kind == callpath.Deadline })
	cleansUp := !ctx.Implicit && (p.Method == "DELETE" || catalog.LooksLikeCleanUp(p.Callee) || catalog.LooksLikeCleanUp(p.Func))
	return finding.Finding{
		Pos: ctx.Pos, Paths: []*callpath.Path{p}, Related: []ir.Pos{holder.Call},
		Strict:  apart || cleansUp || p.Stream || ctx.Implicit && (!ctx.Optional || p.Protocol != callpath.HTTP),
		Message: rule.CallName(p) + " does not get the context of " + ir.Short(holder.Func) + ", so it goes on after its caller has gone",
		Steps:   []finding.Step{holderStep(holder), cause, rule.CallStep(p)},
		Advice:  "pass the context down to the call; to outlive it on purpose, use context.WithoutCancel",
	}
}

func holderStep(h *callpath.Holder) finding.Step {
	text := ir.Short(h.Func) + " has the context"
	if h.Request {
		text = ir.Short(h.Func) + " has the inbound request"
	}
	if unnamed := h.Param == "_" || strings.TrimRight(h.Param, "0123456789") == "arg"; !unnamed {
		text += " " + h.Param
	}
	return finding.Step{Pos: h.Pos, Text: text}
}
