package eval

import (
	"math"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// A trial is one replay. From the moment of a remote call it runs the rest of
// each function on the stack in turn, innermost first, with that call always
// ending in one way. A loop or function whose rest makes the call again is a
// level with attempts, and may be a retry layer.
type trial struct {
	op      *operation
	outcome callpath.Outcome
	gateway int // the status that stands in for 503, or 0
	born    int
	stack   []*frame // the live frames, by depth
	expired *scope
	terse   *trial // of a 429: the same with no Retry-After

	adopted, key uint64  // the identities of the operation and its key, as last seen
	fallbacks    []*site // calls that are made in its place when it fails

	level        *frame     // the copy of a live frame that is running
	funcs        uint64     // a Bloom filter of the functions from there to the call
	sites        uint64     // a hash of the calls between them
	unit         int        // hits in one attempt of this level
	most         int        // hits on any path
	closed       []*ir.Loop // of the level's frame
	wentOn       []level    // after a success
	levels       []level
	allowance    int // of steps, from one attempt to the next
	completed    int // frames that were run to their end
	told         tristate
	assumed      *assumption
	inconclusive bool
	rejects      bool // the user's code can make an error of what a good reply says
	measure
	inquiry

	laps          map[*ir.Loop]int  // how long the loops of inner levels ran
	countsAt      int               // the depth of the last comparison that changed
	oldestCounter int               // the birth of the oldest object whose integer was set
	varying       []*site           // calls whose attempts cannot be reused
	counted       map[string]*value // by each breaker: whether the call failed
	countedAt     int
	bumped        map[part]bool // integer fields of hand-written breakers; false if only reset
	refusing      bool          // one of those has been opened
	answer        *value        // the status that the handler wrote
}

// A measure is what is learnt about the level that is running.
type measure struct {
	attempts         []attempt // after the first
	tests            map[test]*comparison
	closing          int  // the hits when a counter last drew nearer to its limit
	counter          test // and the test of it
	limit            *value
	timed            bool // the time of day was compared
	timedOut         bool
	gated            bool // on some paths the limit allows no second attempt
	jumped           int  // the lap at which the clock was put forward
	exits            bool // a lap could both end the loop and go on
	cut              bool // it would have gone on
	adopting, moving bool // see isAgain
}

// A level is a loop, or the rest of a function, that made the call again.
type level struct {
	height int   // frames above the call
	loop   int32 // or -1
	count  int   // of attempts
	measure
	stillClosing bool
	told         tristate // whether the level's call gave it the failure
	returned     bool
}

func (l level) samePlace(m level) bool { return l.height == m.height && l.loop == m.loop }

func (l *level) depth(stack []*frame) int { return len(stack) - 1 - l.height }

type attempt struct {
	gap
	site     *site // the level's call
	doubtful bool
	refused  bool // by a breaker
	freshKey bool
	expired  bool
	spent    *object
}

const (
	stepsToHandle   = 6_000
	stepsPerAttempt = 25_000
	stepsPerReplay  = 60_000
)

// replay runs one trial, out to the frame at the given depth.
func (e *evaluator) replay(op *operation, o callpath.Outcome, gateway int, stack []*frame, outermost int) *trial {
	t := &trial{op: op, outcome: o, gateway: gateway, born: e.steps, stack: stack, unit: 1, key: op.key.id, laps: map[*ir.Loop]int{}}
	if o == callpath.Expired {
		t.expired = op.scope.deadline()
	}
	st, top, steps, limit, slots := e.st, e.top, e.steps, e.limit, len(e.slots)
	defer func() {
		e.replayed += e.steps - steps
		e.release(slots)
		t.op, t.stack, t.level, t.laps, t.assumed = nil, nil, nil, nil, nil // the memo keeps the rest
		e.trial, e.st, e.top, e.steps, e.limit = nil, st, top, steps, limit
	}()
	e.trial, e.st = t, e.fork(st)
	e.st.hits, e.st.progress, e.st.gap = 1, 1, gap{}

	v, oldest := t.value(t.firstOutcome()), math.MaxInt
	for live := top; live != nil && live.depth >= outermost; live = live.parent {
		t.funcs |= funcBits(live.fn)
		t.told = e.tells(live.site, v)
		e.st.gap.rise(live)
		t.level, t.allowance = e.resume(live), allowance(live, t.born)
		e.limit = min(e.steps+t.allowance, t.born+stepsPerReplay)
		if live.site.Dst >= 0 {
			t.level.regs[live.site.Dst] = v
		}
		before := e.steps
		v = e.run(t.level, live.site.block, live.site.index+1)
		e.stepsAt[live.depth] += e.steps - before
		t.close(e, -1)
		if e.steps < e.limit && !t.inconclusive {
			t.completed = top.depth - live.depth + 1
		}
		v = t.assume(e, st, live, v)
		oldest, e.spare = min(oldest, t.level.oldest), append(e.spare, t.level)
		if t.inconclusive || !t.failing() && errorOf(live.fn, v).notNil() {
			break // what follows says nothing about success
		}
		if e.st == nil || live.mode == ir.Defer || !e.opts.Answers && len(e.guards) == 0 && t.failing() && oldest >= live.born && !tellsOutcome(live.fn, v) {
			break
		}
		if live.parent == nil && t.answer == nil {
			t.answer = e.statusOf(live.fn, v)
		}
		t.sites = mix(t.sites, live.site.hash())
	}
	return t
}

// allowance returns how long the rest of a frame may take to make the call
// again: about as long as it took to make it. Passing an error on is quick.
func allowance(live *frame, now int) int {
	start := now
	if live.site.again == sure {
		start = live.born
		if l := live.fn.code.Blocks[live.site.block].Loop; l >= 0 && live.fn.code.Loops[l].Parent < 0 {
			start = live.laps[l].start
		}
	}
	return min(stepsToHandle+3*(now-start), stepsPerAttempt)
}

// tells reports whether the result of a call shows that something failed. With a
// nil error and nothing else that could, the failure was swallowed.
func (e *evaluator) tells(s *site, result *value) tristate {
	_, kinds, _ := strings.Cut(s.Sig, ir.SigSplit)
	last, shown := result, false
	if len(kinds) > 1 {
		last = result.elem(len(kinds) - 1)
	}
	e.visit(result, 1, func(part *value) bool {
		shown = shown || part.has(reply) && (part.atoms&isNumber != 0 || len(part.refs) > 0)
		return !shown
	})
	fails := strings.HasSuffix(kinds, string(rune(ir.Error)))
	switch {
	case shown || fails && !last.isNil() || s.Mode == ir.Go:
		return sure
	case fails && !strings.ContainsAny(kinds, string([]byte{byte(ir.Bool), byte(ir.Int), byte(ir.Duration)})):
		return never
	}
	return undecided
}

// errorOf returns the error among a function's results, or zero.
func errorOf(fn *function, result *value) *value {
	switch n := len(fn.code.Results); {
	case n == 0 || fn.code.Results[n-1] != ir.Error:
		return zero
	case n > 1:
		return result.elem(n - 1)
	}
	return result
}

// tellsOutcome reports whether a function's result can show its caller how the
// call ended. If not, and it has set nothing either, the caller cannot retry.
func tellsOutcome(fn *function, result *value) bool {
	return len(fn.code.Results) > 1 || len(fn.code.Results) == 1 && (fn.code.Results[0] != ir.Error || !result.isNil()) || fn.pkg.model
}

// firstOutcome is how the first attempt ends. A breaker opens only after a failure.
func (t *trial) firstOutcome() callpath.Outcome {
	if t.outcome == callpath.BreakerOpen {
		return callpath.Reset
	}
	return t.outcome
}

func (e *evaluator) resume(live *frame) *frame {
	f := e.newFrame(live.fn, live.parent)
	f.born, f.mode, f.shaped, f.site = live.born, live.mode, live.shaped, live.site
	copy(f.regs, live.regs)
	for l := f.fn.code.Blocks[f.site.block].Loop; l >= 0; l = f.fn.code.Loops[l].Parent {
		f.laps[l] = lap{resumed: true, start: e.steps}
		if takesItems(&f.fn.code.Loops[l]) {
			f.laps[l].count = live.laps[l].count
		}
	}
	return f
}

func funcBits(fn *function) uint64 { return 1<<(fn.hash%64) | 1<<(fn.hash>>8%64) }

func (t *trial) failing() bool { return t != nil && t.outcome != callpath.OK }

// ended reports whether a context is done in this trial.
func (t *trial) ended(s *scope) bool {
	return t.outcome == callpath.Canceled && s.cancels || t.expired != nil && s.under(t.expired)
}

// ignores reports whether a failing return is left out beside one that does not
// fail. Local checks are taken to pass, and so is everything after a success.
func (t *trial) ignores(f *frame, failing *state) bool {
	t.rejects = t.rejects || !t.failing() && failing.doubt.depth != 0 && f.fn.own
	return !t.failing() || failing.progress == f.progress && failing.doubt.depth == 0
}

// close ends the level that is running.
func (t *trial) close(e *evaluator, loop int32) {
	if t.most > t.unit && len(t.attempts) > 0 && !t.mayGoOn(t.attempts[0].doubtful) {
		l := level{height: len(t.stack) - 1 - t.level.depth, loop: loop, count: (t.most + t.unit - 1) / t.unit, measure: t.measure, told: t.told}
		l.returned = e.st != nil
		l.stillClosing = t.closing > 0 && t.most-t.closing <= t.unit
		// With no way out and no counter, the attempts ended only because the replay lost its way.
		if e.steps >= e.limit || loop >= 0 && (t.level.laps[loop].final || t.level.laps[loop].out == nil && t.closing == 0 && !t.cut) {
			l.cut, l.exits = true, true
		}
		if last := len(t.levels) - 1; last >= 0 && t.levels[last].height == l.height && t.most < 2*t.unit {
			t.levels[last].count++ // one last try after a loop
			t.levels[last].attempts = append(t.levels[last].attempts, t.attempts[0])
		} else if !t.moving {
			t.levels = append(t.levels, l)
		}
		t.unit = t.most
	}
	t.measure = measure{}
	if t.level.reuse = nil; loop >= 0 {
		t.closed = append(t.closed, &t.level.fn.code.Loops[loop])
	} else {
		t.closed = nil
	}
}
