// Package nojitter reports retries whose wait is the same in every process.
package nojitter

import (
	"strings"
	"time"

	"github.com/reslint/reslint/internal/callpath"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("nojitter", check).WithGuesses()

func check(paths []*callpath.Path, report func(finding.Finding)) {
	causes := rule.Causes{}
	var unplaced []finding.Finding // it is not known where their library was set up
	rule.EachRetry(paths, func(p *callpath.Path, r *callpath.Retry) {
		w := r.Wait
		tiny := w.Max.Known && w.Max.Value < float64(time.Microsecond) // nobackoff's
		if w.None || tiny || w.Random || w.Server || w.Hidden || w.Fixed || r.Mesh {
			return
		}
		f := rule.OnRetry(p, r, r.Setup)
		if w.Own {
			f.Pos = w.Pos
		}
		conflict := p.Protocol == callpath.SQL && r.On&callpath.Outage == 0 // it picks out some errors: a lock, a deadlock
		f.Strict = p.MaybeLocal || conflict || rule.MayBeNoRetry(p, r) || r.Builtin && !w.Max.Chosen
		if r.Builtin {
			causes.Note(&f, rule.LayerOf(p, r))
		} else if w.Helper != "" && !strings.HasPrefix(w.Helper, "time:") {
			causes.Note(&f, [2]string{w.Helper, w.Pos.File})
		}
		f.Message = rule.CallName(p) + " is retried after " + describe(w) + " with no jitter, so clients that failed together come back together"
		f.Steps = append(f.Steps, finding.Step{Pos: f.Pos, Text: "no random number reaches this wait"})
		f.Advice = "draw each wait at random, up to its present length"
		if !w.Own {
			f.Advice = "give " + rule.LayerName(r) + " a backoff that has jitter"
		}
		switch {
		case r.Builtin || w.Own:
		case r.Setup == r.Pos:
			unplaced = append(unplaced, f)
			return
		default:
			f.Cause = f.Pos
			causes.Offer(&f, rule.LayerOf(p, r))
		}
		report(f)
	})
	for _, f := range unplaced {
		causes.Note(&f, rule.LayerOf(f.Paths[0], f.Retry))
		report(f)
	}
}

func describe(w callpath.Wait) string {
	switch {
	case (!w.First.Known || w.First.Value <= 0) && w.Grows:
		return "a growing wait"
	case !w.First.Known || w.First.Value <= 0:
		return "a wait"
	case w.Grows:
		return "a wait that grows from " + rule.Duration(w.First.Value)
	}
	return "a fixed " + rule.Duration(w.First.Value)
}
