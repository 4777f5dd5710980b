// Package lostdeadline reports waits that ignore the context their caller was given.
package lostdeadline

import (
	"strings"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("lostdeadline", check)

// noticeable is how long a wait must be for ignoring a context to matter.
const noticeable = float64(time.Second)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	causes := rule.Causes{}
	for _, p := range paths {
		if p.Context.Dropped == nil {
			continue
		}
		f := dropped(p)
		// A function that takes no context is one cause, and so is a call that passes none.
		if maker, _, _ := strings.Cut(p.Context.Func, "$"); !strings.HasPrefix(p.Context.Dropped.Func+"$", maker+"$") {
			causes.Note(&f, maker, p.Context.Dropped.Call)
		}
		report(f)
	}
	rule.EachRetry(paths, func(p *callpath.Path, r *callpath.Retry) {
		w := r.Wait
		// A client's own wait heeds the context of the request, so passing that on mends both.
		withRequest := (r.Builtin || !w.Own && r.Call == p.Site) && p.Context.Dropped != nil
		if r.Holder == nil || w.None || w.Cancelable || w.Hidden || w.Fixed || withRequest {
			return
		}
		f := rule.OnRetry(p, r, w.Pos)
		f.Strict = r.Builtin || r.MayBeOff() || w.Max.Value < noticeable && !w.NoCeiling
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
		cause.Text = "no context reaches the request"
	}
	lost := "the context of " + holderName(holder)
	if strings.HasSuffix(rule.CallName(p), " "+holderName(holder)) {
		lost = "that function's context"
	}
	return finding.Finding{
		Pos: ctx.Pos, Paths: []*callpath.Path{p}, Related: []ir.Pos{holder.Call},
		Strict:  !rule.LosesContext(p),
		Message: rule.CallName(p) + " does not get " + lost + ", so it goes on after its caller has gone",
		Steps:   []finding.Step{holderStep(holder), cause, rule.CallStep(p)},
		Advice:  "pass the context down to the call; to outlive it on purpose, use context.WithoutCancel",
	}
}

func holderStep(h *callpath.Holder) finding.Step {
	what := "a context"
	if h.Request {
		what = "an inbound request"
	}
	if unnamed := h.Param == "_" || strings.TrimRight(h.Param, "0123456789") == "arg"; !unnamed {
		what += ", " + h.Param
	}
	return finding.Step{Pos: h.Pos, Text: holderName(h) + " is given " + what}
}

func holderName(h *callpath.Holder) string {
	if strings.Contains(h.Func, "$") {
		return "a func in " + ir.Short(h.Func)
	}
	return ir.Short(h.Func)
}
