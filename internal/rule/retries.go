package rule

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
)

// EachRetry calls f for each layer of each path that retries during an outage.
// One resend after a refreshed credential is no such layer.
func EachRetry(paths []*callpath.Path, f func(*callpath.Path, *callpath.Retry)) {
	for _, p := range paths {
		for _, r := range p.Retries {
			if (r.On|r.Maybe)&callpath.Outage != 0 {
				f(p, r)
			}
		}
	}
}

// MayBeNoRetry reports whether a layer may be off, or waits until something is
// ready. There, failures are what it expects.
func MayBeNoRetry(p *callpath.Path, r *callpath.Retry) bool {
	localPort := p.Protocol == callpath.Dial && (strings.HasPrefix(p.Target, ":") || strings.HasPrefix(p.Target, "127.0.0.1:"))
	awaitsState := r.Steady() && r.Shape < callpath.Supervisor &&
		(r.Rejects && catalog.LooksLikeRead(p.Method) || !catalog.LooksLikeWrite(p.Method) && (catalog.IsAboutHealth(r.Func) || catalog.IsAboutHealth(p.Func)))
	return r.MayBeOff() || localPort || awaitsState || catalog.LooksLikePoll(r.Func) || catalog.IsProbe(p.URLPath()) || asksIfUp(p, r)
}

// asksIfUp reports whether each attempt of a layer is a call of a function like isReady.
func asksIfUp(p *callpath.Path, r *callpath.Retry) bool {
	at := slices.IndexFunc(p.Stack, func(f callpath.Frame) bool { return f.Pos == r.Call })
	return at >= 0 && at+1 < len(p.Stack) && catalog.AsksIfUp(p.Stack[at+1].Func)
}

// OnRetry starts a finding about a layer.
func OnRetry(p *callpath.Path, r *callpath.Retry, pos ir.Pos) finding.Finding {
	return finding.Finding{
		Pos: pos, Strict: r.Builtin || MayBeNoRetry(p, r), Paths: []*callpath.Path{p}, Retry: r,
		Steps:   []finding.Step{CallStep(p), RetryStep(r)},
		Related: []ir.Pos{r.Use},
	}
}
