package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// replayAll finds the retry layers and breakers around the current call, and
// returns the step at which each layer began.
func (e *evaluator) replayAll(op *operation, p *callpath.Path) (starts []int) {
	stack := make([]*frame, e.top.depth+1)
	outermost := len(stack)
	clear(e.onPath)
	for f := e.top; f != nil; f = f.parent {
		stack[f.depth] = f
		e.onPath[f.fn] = true
		if f.fn.code.Flags&ir.IsMethod != 0 && f.regs[0] != nil && f.regs[0].object() != nil {
			e.onPath[f.regs[0].object()] = true
		}
	}
	guards := e.activeGuards(stack)
	for _, g := range guards {
		outermost = min(outermost, g.depth)
	}
	answers := e.opts.Answers && p.Entry.Route != "" || p.Entry.GRPC && e.opts.Only == ""
	if answers {
		outermost = 1
	}
	r, whole := e.affordableTrials(op, stack, outermost, guards)
	e.spent, p.Partial = e.spent || !whole, !whole
	if r == nil {
		return nil
	}
	for _, l := range r.levels() {
		if retry := e.describeRetry(r, l, stack, op, p.Stream); retry != nil && !takesWork(retry, op) {
			f := stack[l.depth(stack)]
			start := stack[f.depth+1].born
			if l.loop >= 0 {
				start = f.laps[l.loop].start
			}
			e.proven[f.use()] = true
			f.repeats, f.bounded = true, retry.Ends&callpath.ByCount != 0
			p.Retries, starts = append(p.Retries, retry), append(starts, start)
			for _, a := range l.attempts {
				if mark := mix(a.site.hash(), op.id); a.site != f.site && !slices.Contains(f.covered, mark) {
					f.covered = append(f.covered, mark)
				}
			}
		}
	}
	e.describeBreakers(p, guards, r, stack)
	if answers && whole {
		p.Entry.Answers = r.answers()
	}
	return starts
}

// describeRetry returns nil for a level that is no retry: a poll, a periodic
// job, a loop over items.
func (e *evaluator) describeRetry(r *replays, first *level, stack []*frame, op *operation, stream bool) *callpath.Retry {
	f := stack[first.depth(stack)]
	own := f.ownFrame()
	var loopFlags ir.LoopFlags
	if first.loop >= 0 {
		loopFlags = f.fn.code.Loops[first.loop].Flags
	}
	if own == nil || first.loop >= 0 && takesItems(&f.fn.code.Loops[first.loop]) || first.told == never || first.loop < 0 && first.told != sure {
		return nil
	}
	if again := first.attempts[0].site; first.loop < 0 && again.Name == f.site.Name && (f.site.Mode == ir.Go || again.Mode == ir.Go) {
		return nil // calls side by side
	}
	if second := first.attempts[0]; first.count == 2 && second.calledAt != nil && second.calledAt != second.site && (second.wait == nil || first.loop < 0) && second.spent == nil {
		return nil // one resend after mending something, such as a credential
	}
	retry := &callpath.Retry{Pos: own.site.pos(), Func: own.fn.name, Call: own.site.pos(), Counts: map[callpath.Outcome]int{}}
	switch {
	case own != f:
		retry.Library = f.fn.pkg.path
	case first.loop >= 0:
		retry.Pos = f.loopPos(first.loop)
	default:
		again := first.attempts[0].site
		if retry.Pos = again.pos(); again.fn == f.fn && f.lap(again.block) != nil && f.lap(f.site.block) == nil {
			retry.Pos = f.loopPos(f.fn.code.Blocks[again.block].Loop) // a first attempt, then a loop of the others
		}
	}
	retry.Use, retry.Builtin = placeOfUse(retry, own, stack[f.depth+1:]), isBuiltin(f, stack[f.depth+1:])
	var main *level // the one whose wait we describe
	for _, o := range failures {
		if l := r.level(o, first); l != nil {
			noteOutcome(retry, o, l)
			if main == nil || main.attempts[0].doubtful && !l.attempts[0].doubtful {
				main = l
			}
		}
	}
	if t := r[callpath.Status429].terse; t != nil {
		if i := slices.IndexFunc(t.levels, first.samePlace); i >= 0 && t.levels[i].attempts[0].longest() > 0 {
			main = &t.levels[i]
		}
	}
	describeWait(retry, main, r, own != f)
	retry.Setup = retry.Pos
	if w := main.attempts[0].wait; w != nil && w.origin != nil {
		retry.Setup = w.origin.pos()
	}
	if l := r.level(callpath.BreakerOpen, first); l != nil && len(l.attempts) > 1 && l.attempts[1].refused && !l.attempts[1].doubtful {
		retry.On |= 1 << callpath.BreakerOpen
	}
	if r[callpath.Canceled] != nil && r.level(callpath.Canceled, first) == nil {
		retry.Ends |= callpath.ByCancel
	}
	if l := r.level(callpath.Expired, first); l != nil && l.attempts[0].expired && !l.attempts[0].doubtful {
		// A deadline set further out is the budget of more than this layer.
		if deadline := r[callpath.Expired].expired; deadline.site.fn == own.fn {
			retry.Expired = deadline.site.pos()
		}
	}
	if retry.Ends&callpath.ByCount == 0 && e.assumesNoCount(f) {
		retry.Ends |= callpath.ByOther
	}
	retry.Holder = e.waitingHolder(f)
	// A function that is named for watching, around a plain request, is a long poll: its success is no failure.
	stream = stream && (op.is("Stream") || !catalog.StreamFunc(f.fn.local) || catalog.StreamFunc(f.site.Name))
	// A connection is like a stream if it is then used until it breaks.
	connects := stream || op.spec.field("Protocol").text == string(callpath.Dial)
	serves := connects && e.goesOnToServe(stack[f.depth:], first.loop)
	stream = stream || serves
	if r[callpath.OK].completed <= first.height && r.level(callpath.OK, first) == nil {
		// Where success could not be followed this far, only a counted loop, or a wait, is evidence enough.
		switch {
		case slices.ContainsFunc(stack[f.depth+1:], (*frame).isGoroutine):
			return nil
		case retry.Attempts.Known && (first.loop >= 0 || !retry.Wait.None):
		case serves && retry.On != 0 && !retry.Wait.None:
			retry.Shape = callpath.Supervisor
		default:
			return nil
		}
	}
	if !describeShape(retry, main, r.level(callpath.OK, first), loopFlags, stream) || isPeriodic(retry, main, loopFlags) {
		return nil
	}
	endless := retry.Shape == callpath.Supervisor || retry.Shape == callpath.Spinning
	if own != f && !retry.Builtin && !f.fn.pkg.model && !catalog.IsRetryLibrary(retry.Library) {
		if endless {
			return nil // a library that calls the user's code for good is serving requests
		}
		// A framework whose count is out of sight, such as a job queue, may have its retries off.
		retry.Builtin = !retry.Attempts.Known && (retry.Ends&callpath.ByOther != 0 || f.fn.pkg.dep.Network)
	}
	return retry
}

// placeOfUse returns the line that applies a layer to a call. For a helper that
// takes a func, it is in the function that wrote the func.
func placeOfUse(retry *callpath.Retry, own *frame, below []*frame) ir.Pos {
	i := slices.IndexFunc(below, func(f *frame) bool { return f.fn.own })
	if i < 0 || own.site.Op != ir.CallValue && retry.Library == "" {
		return retry.Pos
	}
	author, _, isClosure := strings.Cut(below[i].fn.name, "$")
	for f := own; f != nil && isClosure; f = f.parent {
		if name, _, _ := strings.Cut(f.fn.name, "$"); name == author && (f != own || retry.Library != "") {
			return f.site.pos()
		}
	}
	return retry.Pos
}

// isBuiltin reports whether a layer is inside a client library that the user
// did not pick for its retries.
func isBuiltin(f *frame, below []*frame) bool {
	// A transport of the user's is not a func that it gave the layer to retry.
	if i := slices.IndexFunc(below, func(f *frame) bool { return f.fn.own }); i >= 0 && below[i].fn.short() != "RoundTrip" {
		return false
	}
	for layer := f; f != nil && !f.fn.pkg.own; f = f.parent {
		if f != layer && f.fn.short() == "RoundTrip" {
			continue // a transport only passes the request on
		}
		if f.fn.pkg.nature == catalog.Unknown && !catalog.IsRetryLibrary(f.fn.pkg.path) {
			return true
		}
	}
	return false
}

// waitingHolder returns the function with a context that waits for f.
func (e *evaluator) waitingHolder(f *frame) *callpath.Holder {
	at, holder := e.holder(f)
	for ; holder != nil && f != at; f = f.parent {
		if f.mode != ir.Plain {
			return nil
		}
	}
	return holder
}

func noteOutcome(retry *callpath.Retry, o callpath.Outcome, l *level) {
	second := l.attempts[0]
	if second.doubtful {
		retry.Maybe |= 1 << o
	} else {
		retry.On |= 1 << o
	}
	// A second call written out after the first is a count, whatever the clock says.
	counted := !l.cut && (!l.timedOut || l.loop < 0 && l.count == 2)
	if counted {
		retry.Counts[o] = l.count
		retry.Attempts.Known, retry.Attempts.Value = true, max(retry.Attempts.Value, float64(l.count))
	}
	if l.limit != nil {
		retry.Attempts.Configured, retry.Attempts.Name = true, l.limit.name()
	}
	if counted || l.stillClosing || l.limit != nil {
		retry.Ends |= callpath.ByCount
	}
	retry.Gated = retry.Gated || l.gated
	if l.timed {
		retry.Ends |= callpath.ByTime
	}
	if l.exits && l.limit == nil || l.cut && l.loop < 0 && l.returned {
		retry.Ends |= callpath.ByOther
	}
	for _, a := range l.attempts {
		retry.Ends |= a.ends
	}
	// The first key was made outside the replay, so later ones are the better evidence.
	retry.FreshKey = retry.FreshKey || l.attempts[min(1, len(l.attempts)-1)].freshKey
	if second.spent != nil && !second.doubtful {
		retry.SpentBody = cmp.Or(second.spent.made.pos(), retry.Call)
		retry.SpentOn |= 1 << o
	}
}
