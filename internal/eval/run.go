package eval

import (
	"math"
	"slices"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// A frame is one run of a function.
type frame struct {
	fn     *function
	parent *frame
	depth  int
	id     int
	born   int   // the step
	mode   uint8 // ir.Plain, ir.Go or ir.Defer
	shaped bool  // it is a model's wildcard, whose results must be fitted to the call
	site   *site // where it is now
	regs   []*value

	pending    []meeting // for each block, the paths that wait to enter it
	laps       []lap
	good, fail meeting  // returns with no error or maybe one, and with one for sure
	failed     []*state // more paths of fail, which are joined only if they are needed
	progress   int      // of the state that entered it

	effects effects
	writes  uint64
	oldest  int // the birth of the oldest object that it wrote to

	guessing   bool   // its call is on an unknown value, which may be of several types
	sizeTested bool   // it has compared the length of some input with a limit
	timer      *value // how long it has waited on one
	abandons   *value // how long it waits for the calls under it
	custom     *catalog.Entry
	repeats    bool             // a retry layer was found in it
	bounded    bool             // and that layer has a count
	covered    []uint64         // calls that replays found to be further attempts
	spawned    []*callpath.Path // calls made by the goroutines that it started
	requests   []uint64         // of a library call: hashes of those it has made
	sure       bool             // and all was in sight for one of them
	reuse      *reusable
}

// newFrame reuses a frame that has returned: they are most of what a run allocates.
func (e *evaluator) newFrame(fn *function, parent *frame) *frame {
	if len(e.spare) == 0 {
		e.spare = append(e.spare, &frame{})
	}
	f := e.spare[len(e.spare)-1]
	e.spare = e.spare[:len(e.spare)-1]
	e.frames++
	code := fn.code
	*f = frame{
		fn: fn, parent: parent, depth: 1, id: e.frames, custom: fn.custom, oldest: math.MaxInt,
		regs: resize(f.regs, int(code.Regs)), laps: resize(f.laps, len(code.Loops)),
		// Each block is left with nothing pending, and keeps the room for its values.
		pending: slices.Grow(f.pending[:0], len(code.Blocks))[:len(code.Blocks)],
		good:    meeting{vals: f.good.vals}, fail: meeting{vals: f.fail.vals}, failed: f.failed[:0],
	}
	if parent != nil {
		f.depth = parent.depth + 1
	}
	return f
}

func resize[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (f *frame) get(e *evaluator, r ir.Reg) *value {
	if r >= 0 {
		if v := f.regs[r]; v != nil {
			return v
		}
		return unknown
	}
	v := f.fn.consts[^r]
	if v == nil {
		v = e.constant(f.fn.code.Consts[^r])
		f.fn.consts[^r] = v
	}
	return v
}

func (f *frame) all(e *evaluator, regs []ir.Reg) []*value {
	vals := make([]*value, len(regs))
	for i, r := range regs {
		vals[i] = f.get(e, r)
	}
	return vals
}

func (f *frame) list(e *evaluator, regs []ir.Reg) *value {
	v := newList(len(regs))
	for i, r := range regs {
		v.fields[i].val = f.get(e, r)
	}
	return v
}

func (f *frame) wrote(obj *object, p *path) {
	if obj.born >= f.born {
		return
	}
	f.oldest = min(f.oldest, obj.born)
	if p != nil {
		f.writes |= p.bit
	} else {
		f.writes |= fieldBit("")
	}
}

func fieldBit(name string) uint64 { return 1 << (hashString(name) % 64) }

// run takes the current state through a function, from the given instruction to
// its returns. Blocks are in order, so each runs once per lap, on the join of
// the paths that reach it.
func (e *evaluator) run(f *frame, block, index int32) *value {
	code := f.fn.code
	e.top = f
	for b := block; int(b) < len(code.Blocks); b++ {
		if e.st != nil || e.arrive(f, b) {
			e.runBlock(f, b, index)
			index = 0
		}
		for l := code.Blocks[b].Loop; l >= 0 && code.Loops[l].End == b+1; l = code.Loops[l].Parent {
			if e.anotherLap(f, l) {
				b = code.Loops[l].Head - 1
				break
			}
		}
	}
	return e.leave(f)
}

// arrive makes the paths that wait at a block the current state.
func (e *evaluator) arrive(f *frame, b int32) bool {
	m := &f.pending[b]
	if m.st == nil {
		return false
	}
	block := &f.fn.code.Blocks[b]
	for i, r := range block.Params {
		f.regs[r] = m.vals[i]
	}
	e.st, m.st = m.st, nil
	if e.st.doubt == (doubt{f.depth, b}) {
		e.st.doubt = doubt{}
	}
	if block.Loop >= 0 && f.fn.code.Loops[block.Loop].Head == b {
		f.laps[block.Loop].begin(e)
	}
	return true
}

func (e *evaluator) runBlock(f *frame, b, index int32) {
	block, sites := &f.fn.code.Blocks[b], f.fn.blocks[b]
	if e.trial == nil && !f.fn.visited[b] {
		f.fn.visited[b] = true
		e.discoveries++
	}
	for i := int(index); i < len(sites); i++ {
		s := &sites[i]
		f.site = s
		e.steps++
		switch s.Op {
		case ir.If:
			e.branch(f, b, f.get(e, s.Args[0]))
			return
		case ir.Return:
			e.ret(f, s)
			return
		}
		v := e.step(f, s)
		if e.st == nil {
			return
		}
		if s.Dst >= 0 {
			f.regs[s.Dst] = v
		}
	}
	if len(block.Succs) > 0 {
		e.follow(f, b, &block.Succs[0], e.st)
	}
	e.st = nil
}

func (e *evaluator) branch(f *frame, b int32, cond *value) {
	block := &f.fn.code.Blocks[b]
	canBe, canFail := e.truth(cond)
	if lap := f.lap(b); lap != nil && lap.final {
		// The last lap stands for all later ones, in which the loop may end.
		end := f.fn.code.Loops[block.Loop].End
		canBe, canFail = canBe || block.Succs[0].To >= end, canFail || block.Succs[1].To >= end
	}
	if e.trial != nil && canBe != canFail && e.trial.strays(e, f, b, canBe) {
		canBe, canFail = true, true
	}
	if f.parent == nil && e.trial == nil && e.root != nil && e.root.forced != nil && f.fn == e.root.target.fn {
		canBe, canFail = canBe || e.root.forced[block.Succs[0].To], canFail || e.root.forced[block.Succs[1].To]
	}
	if e.trial != nil && f == e.trial.level && e.leavesOnFlag(f.fn, b) {
		e.st.gap.ends |= callpath.ByCancel
	}
	st := e.st
	e.st = nil
	switch {
	case !canFail:
		e.follow(f, b, &block.Succs[0], st)
	case !canBe:
		e.follow(f, b, &block.Succs[1], st)
	default:
		if cond.has(reply) && e.trial != nil && st.doubt.depth == 0 {
			st.doubt = doubt{f.depth, block.Merge}
		}
		e.follow(f, b, &block.Succs[0], e.fork(st))
		e.follow(f, b, &block.Succs[1], st)
	}
}

func (e *evaluator) follow(f *frame, from int32, edge *ir.Edge, st *state) {
	code := f.fn.code
	for l := code.Blocks[from].Loop; l >= 0 && (edge.To < code.Loops[l].Head || edge.To >= code.Loops[l].End); l = code.Loops[l].Parent {
		f.laps[l].exit(f, &code.Loops[l], st)
	}
	var few [4]*value
	args := few[:0]
	for _, r := range edge.Args {
		args = append(args, f.get(e, r))
	}
	e.meet(&f.pending[edge.To], st, args...)
}

func (e *evaluator) ret(f *frame, s *site) {
	v, last := zero, zero
	if n := len(s.Args); n > 0 {
		last = f.get(e, s.Args[n-1])
		if v = last; n > 1 {
			v = f.list(e, s.Args)
		}
	}
	switch {
	case f.parent == nil && len(s.Args) == 0 && e.trial == nil:
		e.stop() // early returns from main are failures: the last is the one that counts
	case len(s.Args) == 0 || f.fn.code.Results[len(s.Args)-1] != ir.Error || !last.notNil():
		e.meet(&f.good, e.st, v)
	case e.trial == nil && f.fail.st != nil:
		f.fail.vals[0], f.failed = join(f.fail.vals[0], v), append(f.failed, e.st)
	default:
		e.meet(&f.fail, e.st, v)
	}
	e.st = nil
}

// leave joins the returns of a function. Callers use the other results only
// when the error is nil, so a failing return adds nothing but its error.
func (e *evaluator) leave(f *frame) *value {
	e.top = f.parent
	good, fail := f.good, f.fail
	switch {
	case good.st == nil || fail.st != nil && fail.st.progress > good.st.progress:
		good = fail
		for _, st := range f.failed {
			e.joinStates(good.st, st)
		}
		if n := len(f.fn.code.Results); e.trial == nil && good.st != nil && n > 1 {
			good.vals[0] = withoutFillers(f.fn, good.vals[0])
		}
	case fail.st == nil || fail.st.progress < good.st.progress || e.trial != nil && e.trial.ignores(f, fail.st):
	default:
		var depends flags
		if fail.st.doubt.depth != 0 {
			depends = reply
		}
		v, failed := good.vals[0], fail.vals[0]
		if n := len(f.fn.code.Results); n == 1 {
			v = join(v, failed).with(depends)
		} else if e.trial != nil {
			v = joinTuples(v, failed, depends)
		} else {
			v = setElement(v, n-1, join(v.elem(n-1), failed.elem(n-1)))
		}
		if e.trial != nil {
			e.joinStates(good.st, fail.st)
		}
		good.vals[0] = v
	}
	if e.st = good.st; e.st == nil {
		return unknown
	}
	if e.st.doubt.depth >= f.depth {
		e.st.doubt = doubt{}
	}
	for e.st.defers != nil && e.st.defers.depth >= f.depth {
		e.st.defers = e.st.defers.next
	}
	if f.shaped {
		return e.fit(f, good.vals[0])
	}
	return good.vals[0]
}

// withoutFillers opens the numbers that a function returns beside an error which seems certain.
// A caller that drops the error expects none, so more likely we have lost a setting.
func withoutFillers(fn *function, results *value) *value {
	for i, kind := range fn.code.Results {
		if kind.IsNumber() && results.elem(i).isZeroNumber() {
			results = setElement(results, i, derived(fn.hash).with(setup))
		}
	}
	return results
}

// ownSite returns the innermost line of the user's code that is running.
func (e *evaluator) ownSite() *site {
	if f := e.top.ownFrame(); f != nil {
		return f.site
	}
	return nil
}

func (f *frame) root() *frame {
	for f.parent != nil {
		f = f.parent
	}
	return f
}

func (f *frame) outsideModels() *frame {
	for f != nil && f.fn.pkg.model {
		f = f.parent
	}
	return f
}

func (f *frame) ownFrame() *frame {
	for f != nil && !f.fn.own {
		f = f.parent
	}
	return f
}
