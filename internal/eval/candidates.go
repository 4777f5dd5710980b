package eval

import (
	"slices"

	"github.com/reslint/reslint/internal/ir"
)

// candidates returns the frames that could make the current call again, innermost first.
func (e *evaluator) candidates() (frames []*frame) {
	detached := false // nothing has waited for the goroutine that the call is in
	for f := e.top; f != nil; f = f.parent {
		if l := f.fn.code.Blocks[f.site.block].Loop; e.mayRepeat(f) && (!detached || l >= 0 && f.fn.code.Loops[l].Flags&ir.Blocking != 0) {
			frames = append(frames, f)
		}
		detached = f.isGoroutine() || detached && f.fn.code.Flags&ir.Joins == 0
		if f.mode == ir.Defer {
			break
		}
	}
	return frames
}

// The budget for replays, in steps. A loop with hundreds of calls beneath it
// shows what it is on the first few.
const (
	stepsPerCandidate = 120_000 // until it has been seen to retry
	stepsPerLayer     = 300_000
	leastForReplays   = 5_000_000 // in all; a larger program earns more
	replaysPerInstr   = 12
)

// affordableTrials replays the current call as far out as the budget allows, and
// reports whether that was far enough. needed is the depth that breakers and
// handlers ask for, if any do.
func (e *evaluator) affordableTrials(op *operation, stack []*frame, needed int, guards []*guard) (r *replays, whole bool) {
	if len(guards) == 0 && e.judgedBelow() {
		return nil, true
	}
	frames := e.candidates()
	if needed < len(stack) {
		frames = append(slices.DeleteFunc(frames, func(f *frame) bool { return f.depth < needed && !e.canAfford(f, op) }), stack[needed])
		slices.SortFunc(frames, func(a, b *frame) int { return b.depth - a.depth })
	}
	whole = true
	for i, f := range slices.Backward(frames) {
		e.stepsAt = resize(e.stepsAt, len(stack))
		r = e.trials(op, stack, f.depth, guards, e.canAfford(f, op))
		for depth, steps := range e.stepsAt {
			if i > 0 && depth >= frames[i-1].depth {
				steps /= 4 // the layers within it would most likely have been replayed anyway
			}
			e.charged[f.account(op)] += steps
		}
		if r != nil {
			break
		}
		whole = whole && !e.proven[f.use()] && e.charged[f.account(op)] > 0 // a loop that retries nothing is no loss
	}
	return r, whole
}

func (e *evaluator) canAfford(f *frame, op *operation) bool {
	quota := stepsPerCandidate
	if e.proven[f.use()] || f.site.again != sure { // or it is there for a breaker or a handler
		quota = stepsPerLayer
	}
	switch over := e.replayed / (leastForReplays + replaysPerInstr*e.size); {
	case over >= 2:
		return false
	case over >= 1:
		quota = 1 // one try each
	}
	return e.charged[f.account(op)] < quota
}

// account is what a replay is charged to. POSTs have their own, as reads may use the other up.
func (f *frame) account(op *operation) uint64 {
	if op.spec.field("Method").text == "POST" {
		return f.use() + 1
	}
	return f.use()
}

// use identifies a frame's loop as the user's code applies it.
func (f *frame) use() uint64 {
	by := f.ownFrame()
	if by == f && f.site.Op == ir.CallValue {
		by = f.parent.ownFrame()
	}
	if by == nil {
		return f.site.hash()
	}
	return mix(f.site.hash(), by.site.hash())
}

func (s *site) inItemLoop() bool {
	l := s.fn.code.Blocks[s.block].Loop
	return l >= 0 && takesItems(&s.fn.code.Loops[l])
}

// mayRepeat reports whether the rest of a function could make its current call again.
func (e *evaluator) mayRepeat(f *frame) bool {
	s, code := f.site, f.fn.code
	if s.again == undecided {
		s.again = never
		for l := code.Blocks[s.block].Loop; l >= 0; l = code.Loops[l].Parent {
			if !takesItems(&code.Loops[l]) {
				s.again = sure
			}
		}
		if s.Op == ir.Call && s.Dst < 0 && s.Mode == ir.Plain && len(s.Args) == 0 {
			s.again = never // it does not look at how the call went
		} else if s.again == never && !f.fn.pkg.model && e.callsAgain(s) {
			s.again = sure
		}
	}
	return s.again == sure
}

// callsAgain looks, on the paths that lead on from s, for the same call, or for
// recursion at once or through one other function.
func (e *evaluator) callsAgain(s *site) bool {
	fn := s.fn
	ahead := fn.ahead(s.block)
	for b := s.block; int(b) < len(fn.blocks); b++ {
		if !ahead[b] {
			continue
		}
		for i := range fn.blocks[b] {
			switch later := &fn.blocks[b][i]; {
			case b == s.block && later.index <= s.index:
			case b != s.block && later.Op == s.Op && later.Name == s.Name && later.Sig == s.Sig && sameConstants(s, later) && !later.inItemLoop():
				return true
			case later.inItemLoop() && !s.inItemLoop(): // such as for each child in a tree
			case later.Op == ir.CallValue && e.capturesItself(fn):
				return true
			case later.Op == ir.Call && (later.Name == fn.name || e.callsBack(e.callee(later), fn)):
				return true
			}
		}
	}
	return false
}

// capturesItself reports whether a closure can call itself, through the variable that holds it.
func (e *evaluator) capturesItself(fn *function) bool {
	return fn.captured != nil && slices.ContainsFunc(fn.captured.fields, func(variable field) bool {
		return slices.ContainsFunc(e.load1(variable.val).refs, func(r ref) bool { return r.fn == fn })
	})
}

// sameConstants reports whether two calls have the same text for arguments,
// also in the calls just before them that work those arguments out.
func sameConstants(a, b *site) bool {
	same := slices.EqualFunc(a.Args, b.Args, func(x, y ir.Reg) bool {
		return x == y || x >= 0 || y >= 0 || a.fn.code.Consts[^x].Kind != ir.ConstString
	})
	if !same || a.index == 0 || b.index == 0 {
		return same
	}
	x, y := &a.fn.blocks[a.block][a.index-1], &b.fn.blocks[b.block][b.index-1]
	feeds := x.Dst >= 0 && slices.Contains(a.Args, x.Dst) && x.Op == y.Op && x.Name == y.Name
	return !feeds || sameConstants(x, y)
}

func (e *evaluator) callsBack(callee, fn *function) bool {
	if callee.pkg != fn.pkg || !e.link(callee) {
		return false
	}
	return hasInstr(callee.code, func(in ir.Instr) bool { return in.Op == ir.Call && in.Name == fn.name })
}
