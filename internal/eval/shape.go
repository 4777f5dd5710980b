package eval

import (
	"go/token"
	"slices"
	"strings"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

func describeWait(retry *callpath.Retry, main *level, r *replays, library bool) {
	w := &retry.Wait
	w.None, w.Cancelable, w.Server = true, true, true
	w.Total.Known = retry.Attempts.Known
	for i, a := range main.attempts {
		if a.wait == nil || a.wait.isZeroNumber() {
			w.None, w.Hidden = w.None && !a.paced, w.Hidden || a.paced && i == len(main.attempts)-1
		}
		if a.wait == nil {
			continue
		}
		n := a.wait.number()
		if !w.Pos.IsValid() {
			w.Pos, w.Own = retry.Pos, a.at.fn.own
			if w.Own {
				w.Pos, w.Helper = a.at.pos(), a.at.helper()
			}
		}
		if i == 0 {
			w.First = n
			w.First.Value, _, _ = a.wait.usual()
		}
		if n.Value >= w.Max.Value {
			w.Max = n
		}
		w.Total.Value, w.Total.Known = w.Total.Value+max(n.Value, 0), w.Total.Known && n.Known
		w.None = w.None && n.Known && n.Value <= 0 && !a.wait.has(overflow|random)
		w.Server = w.Server && (a.wait.has(server) || !n.Known && strings.Contains(n.Name, "RetryAfter"))
		w.Hidden = w.Hidden || a.wait.has(hidden) || !n.Known && (a.drew || a.wait.has(clock))
		w.Overflows = w.Overflows || a.wait.has(overflow) && !a.wait.has(open)
		w.Fixed = w.Fixed || a.fixed && library
		w.Cancelable = w.Cancelable && (!a.deaf || a.heard > a.longest()/2)
	}
	w.Server = w.Server && !w.None && !w.Hidden
	w.Hidden = w.Hidden || !w.None && !w.Pos.IsValid()
	if n := len(main.attempts); n > 1 {
		w.Grows = main.attempts[1].longest() > main.attempts[0].longest() || w.Max.Value > main.attempts[0].longest()
		w.Uncapped = !w.Max.Configured && main.attempts[n-1].longest() > main.attempts[n-2].longest()
	}
	if slices.ContainsFunc(main.attempts, func(a attempt) bool { return a.capped }) {
		w.Uncapped, w.Overflows, w.Max.Known, w.Total.Known = false, false, false, false
	}
	for _, o := range failures {
		l := r.level(o, main)
		for i := 0; l != nil && i < len(l.attempts); i++ {
			if a := l.attempts[i]; a.wait != nil {
				w.Random = w.Random || a.wait.has(random) || a.drew && a.wait.lo < a.wait.hi
				w.RetryAfter = w.RetryAfter || a.wait.has(server)
				w.NoCeiling = w.NoCeiling || a.wait.has(server) && !a.ceiling
			}
		}
	}
}

// helper returns the function whose result a sleep is given, or "".
func (s *site) helper() string {
	for _, block := range s.fn.blocks {
		for i := range block {
			if from := &block[i]; from.Op == ir.Call && from.Kind == ir.Duration && from.Dst >= 0 && slices.Contains(s.Args, from.Dst) {
				return from.Name
			}
		}
	}
	return ""
}

// describeShape compares a level with what it does after a success, and reports
// whether it is a retry at all.
func describeShape(retry *callpath.Retry, failed, succeeded *level, loop ir.LoopFlags, stream, writes bool) bool {
	if succeeded == nil {
		return true
	}
	bad, good, w := failed.attempts[0], succeeded.attempts[0], retry.Wait
	rests := good.wait != nil && !good.wait.isZeroNumber()
	ownWait := !w.None && !w.Hidden && (!rests || good.at != bad.at || good.longest() < bad.longest() || w.Grows)
	// A count of failures in a row does not end a loop that succeeds.
	counted := retry.Ends&callpath.ByCount != 0 && (failed.counter.site == nil || succeeded.tests[failed.counter] != nil || !succeeded.cut)
	switch {
	case failed.told != sure || loop&ir.Ranges != 0 && (!good.doubtful || !ownWait):
		return false
	case counted && good.doubtful:
		retry.Shape = callpath.Validating
		// With the same wait for both it may be a poll, but nobody polls with a transfer or a write.
		return w.None && (!rests || retry.Attempts.Known) || ownWait || w.Grows || writes && retry.On != 0
	case (ownWait || stream && !w.None) && bad.at != nil: // a stream that ends has failed, in a way
		// With a fixed wait after success as well, it is a poll with two periods.
		retry.Shape = callpath.Supervisor
		return retry.On != 0 && !bad.at.startsTicker() && (!rests || w.Grows || stream)
	}
	retry.Shape = callpath.Spinning
	return w.None && !counted && retry.On != 0
}

// takesWork reports whether a loop that runs for good sends a body. It most
// likely sends the next item after a failure, not the same one.
func takesWork(retry *callpath.Retry, op *operation) bool {
	return retry.Shape == callpath.Supervisor && op.spec.field("Protocol").text == string(callpath.HTTP) && !op.spec.field("Body").isNil()
}

// isPeriodic reports whether a level that success seems to end is still more
// like a schedule, or a walk over numbered items, than like a retry.
func isPeriodic(retry *callpath.Retry, l *level, loop ir.LoopFlags) bool {
	counted, w := retry.Ends&callpath.ByCount != 0, retry.Wait
	overItems := loop&ir.Ranges != 0 || l.limit != nil && l.limit.has(sized)
	attended := l.attempts[0].attended
	return overItems && w.None || attended || !counted && !w.Grows && (retry.On == 0 || w.First.Value >= float64(5*time.Minute))
}

// assumesNoCount reports whether a frame is where it is only if a count that we
// do not know is zero, which some helpers take to mean no limit.
func (e *evaluator) assumesNoCount(f *frame) bool {
	for test := range f.site.passed() {
		if test.Op != ir.Binary || token.Token(test.Mode) != token.EQL || test.Args[1] >= 0 || !f.get(e, test.Args[1]).isZeroNumber() {
			continue
		}
		if count := f.get(e, test.Args[0]); count.has(open) && count.name() != "" {
			return true
		}
	}
	return false
}
