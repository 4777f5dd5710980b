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
		if retry := e.describeRetry(r, l, stack, op, p.Stream); retry != nil {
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
	frames := stack[first.depth(stack):]
	f, own := frames[0], frames[0].ownFrame()
	if own == nil || !first.mayRetry(f) {
		return nil
	}
	retry := placeRetry(first, frames)
	main := r.describeFailures(retry, first, own != f)
	r.describeEnds(retry, first, own)
	if retry.Ends&callpath.ByCount == 0 && e.assumesNoCount(f) {
		retry.Ends |= callpath.ByOther
	}
	retry.Gateway = r[callpath.Status503].gateway
	retry.Holder, retry.Rejects = e.waitingHolder(f), r[callpath.OK].rejects
	if !e.judgeBySuccess(retry, r, main, frames, op, stream) {
		return nil
	}
	if own != f && !retry.Builtin && !f.fn.pkg.model && !catalog.IsRetryLibrary(retry.Library) {
		if retry.Shape >= callpath.Supervisor {
			return nil // a library that calls the user's code for good is serving requests
		}
		// A client may call the user back, and a framework whose count is out of sight may have its retries off.
		retry.Builtin = f.fn.pkg.dep.Network || !retry.Attempts.Known && retry.Ends&callpath.ByOther != 0
	}
	return retry
}

// mayRetry reports whether a level of a frame makes the same call again for having been told that it failed.
func (l *level) mayRetry(f *frame) bool {
	second := l.attempts[0]
	switch {
	case l.told == never || l.loop >= 0 && takesItems(&f.fn.code.Loops[l.loop]) || l.loop < 0 && l.told != sure:
		return false
	case l.loop < 0 && second.site.Name == f.site.Name && (f.site.Mode == ir.Go || second.site.Mode == ir.Go),
		l.loop >= 0 && f.site.Mode == ir.Go && f.fn.code.Loops[l.loop].Flags&ir.Blocking == 0:
		return false // calls side by side
	}
	// One resend after mending something, such as a credential, is no retry.
	mended := l.count == 2 && second.calledAt != nil && second.calledAt != second.site && (second.wait == nil || l.loop < 0)
	return !mended || second.spent != nil
}

// placeRetry starts the description of a level. frames lead from its own to the call.
func placeRetry(l *level, frames []*frame) *callpath.Retry {
	f, own := frames[0], frames[0].ownFrame()
	retry := &callpath.Retry{Pos: own.site.pos(), Func: own.fn.name, Call: own.site.pos(), Counts: map[callpath.Outcome]int{}}
	switch again := l.attempts[0].site; {
	case own != f:
		retry.Library = f.fn.pkg.path
	case l.loop >= 0:
		retry.Pos = f.loopPos(l.loop)
	case again.fn == f.fn && f.lap(again.block) != nil && f.lap(f.site.block) == nil:
		retry.Pos = f.loopPos(f.fn.code.Blocks[again.block].Loop) // a first attempt, then a loop of the others
	default:
		retry.Pos = again.pos()
	}
	retry.Use, retry.Builtin = placeOfUse(retry, own, frames[1:]), isBuiltin(f, frames[1:])
	return retry
}

// describeFailures notes which failures a level retries, and returns the trial's level whose wait it describes.
func (r *replays) describeFailures(retry *callpath.Retry, first *level, library bool) (main *level) {
	for _, o := range failures {
		if l := r.level(o, first); l != nil {
			noteOutcome(retry, o, l)
			if main == nil || main.attempts[0].doubtful && !l.attempts[0].doubtful {
				main = l
			}
		}
	}
	if t := r[callpath.Status429].terse; t != nil {
		if i := slices.IndexFunc(t.levels, first.samePlace); i >= 0 && t.levels[i].attempts[0].longest() > 0 && !t.levels[i].attempts[0].doubtful {
			main = &t.levels[i]
		}
	}
	describeWait(retry, main, r, library)
	retry.Setup = retry.Pos
	if w := main.attempts[0].wait; w != nil && w.origin != nil && w.atoms != 0 { // an unknown one was only passed on there
		retry.Setup = w.origin.pos()
	}
	return main
}

// describeEnds notes what a level does about an open breaker and a context that has ended.
func (r *replays) describeEnds(retry *callpath.Retry, first *level, own *frame) {
	if l := r.level(callpath.BreakerOpen, first); l != nil && len(l.attempts) > 1 && l.attempts[1].refused && !l.attempts[1].doubtful {
		retry.On |= 1 << callpath.BreakerOpen
	}
	if r[callpath.Canceled] != nil && r.level(callpath.Canceled, first) == nil {
		retry.Ends |= callpath.ByCancel
	}
	if l := r.level(callpath.Expired, first); l != nil && l.attempts[0].expired && !l.attempts[0].doubtful {
		// A deadline set further out is the budget of more than this layer.
		if deadline := r[callpath.Expired].expired; deadline.site.fn == own.fn || deadline.born >= own.born {
			retry.Expired = deadline.site.pos()
		}
	}
}

// judgeBySuccess gives a retry its shape, and reports whether it is one, going by what follows a success.
func (e *evaluator) judgeBySuccess(retry *callpath.Retry, r *replays, main *level, frames []*frame, op *operation, stream bool) bool {
	f := frames[0]
	var loop ir.LoopFlags
	if main.loop >= 0 {
		loop = f.fn.code.Loops[main.loop].Flags
	}
	// A function that is named for watching, around a plain request, is a long poll: its success is no failure.
	stream = stream && (op.is("Stream") || !catalog.StreamFunc(f.fn.local) || catalog.StreamFunc(f.site.Name))
	// A connection or a registration is like a stream if it is then used until it breaks.
	connects := stream || op.spec.field("Protocol").text == string(callpath.Dial)
	serves := connects && e.goesOnToServe(frames, main.loop) || f.fn.own && f.servesAfterwards(main.loop)
	succeeded := r.afterSuccess(main)
	if r[callpath.OK].completed <= main.height && succeeded == nil {
		// Where success could not be followed this far, only a count with a wait is evidence enough.
		switch {
		case slices.ContainsFunc(frames[1:], (*frame).isGoroutine):
			return false
		case retry.Attempts.Known && retry.Wait.Pos.IsValid():
		case serves && retry.On != 0 && !retry.Wait.None:
			retry.Shape = callpath.Supervisor
		default:
			return false
		}
	}
	writes := op.is("Stream") || catalog.LooksLikeWrite(op.spec.field("Method").text)
	return describeShape(retry, main, succeeded, loop, stream || serves, writes) && !isPeriodic(retry, main, loop) && (serves || !takesWork(retry, op))
}

// placeOfUse returns the line that applies a layer to a call. For a helper that
// takes a func, it is in the function that wrote the func.
func placeOfUse(retry *callpath.Retry, own *frame, below []*frame) ir.Pos {
	i := slices.IndexFunc(below, func(f *frame) bool { return f.fn.own })
	if i < 0 && own.fn.short() == "RoundTrip" { // a transport of the user's only passes the request on to the layer
		for f := own; f != nil; f = f.parent.ownFrame() {
			if f.fn.short() != "RoundTrip" && retry.Library != "" {
				return f.site.pos()
			}
		}
	}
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
	retry.Gated, retry.Reorders = retry.Gated || l.gated, retry.Reorders || second.reordered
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
