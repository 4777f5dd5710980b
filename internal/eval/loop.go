package eval

import "github.com/reslint/reslint/internal/ir"

// A lap tracks a loop that is running.
type lap struct {
	count    int
	start    int  // the step at which this lap began
	hits     int  // in a replay, the attempts made by then
	idle     int  // and the laps that made none
	unrolled bool // this lap took a known element
	exited   bool // and on some path left the loop
	final    bool
	resumed  bool // a replay began inside it

	out         []*value // the loop's LiveOut, over its exits
	outProgress int
}

const (
	mostLaps       = 70   // enough for any doubling wait to overflow
	mostLapSteps   = 6000 // of an unrolled loop that makes remote calls
	mostCheapSteps = 100  // of a lap that only computes
)

// lap returns the innermost loop around a block, or nil.
func (f *frame) lap(block int32) *lap {
	if l := f.fn.code.Blocks[block].Loop; l >= 0 {
		return &f.laps[l]
	}
	return nil
}

// inOwnLoop reports whether a frame, or any around it, is in a loop of the user's.
func (f *frame) inOwnLoop() bool {
	return f != nil && (f.fn.own && f.site != nil && f.lap(f.site.block) != nil || f.parent.inOwnLoop())
}

func (f *frame) unrolling() {
	if lap := f.lap(f.site.block); lap != nil {
		lap.unrolled = true
	}
}

// inFinalLap reports whether the current instruction is being run again only
// to see where the loop can lead.
func (f *frame) inFinalLap() bool {
	for l := f.fn.code.Blocks[f.site.block].Loop; l >= 0; l = f.fn.code.Loops[l].Parent {
		if f.laps[l].final {
			return true
		}
	}
	return false
}

func (l *lap) begin(e *evaluator) {
	l.start, l.hits, l.unrolled, l.exited = e.steps, e.st.hits, false, false
}

// exit keeps the registers that outlive the loop, as later laps will reuse them.
func (l *lap) exit(f *frame, loop *ir.Loop, st *state) {
	l.exited = true
	if l.out == nil || st.progress > l.outProgress {
		l.out, l.outProgress = make([]*value, len(loop.LiveOut)), st.progress
	}
	if st.progress == l.outProgress {
		for i, r := range loop.LiveOut {
			l.out[i] = join(l.out[i], f.regs[r])
		}
	}
}

// anotherLap decides, at the end of a loop's blocks, whether to go round again.
// A loop over known elements is unrolled, and in a replay so is one that makes
// attempts. Any other gets one final lap with its variables widened.
func (e *evaluator) anotherLap(f *frame, l int32) bool {
	loop, lap := &f.fn.code.Loops[l], &f.laps[l]
	back := &f.pending[loop.Head]
	if back.st != nil && !lap.final && e.steps < e.limit {
		lap.count++
		attempting := e.trial != nil && (back.st.hits > lap.hits || lap.resumed && lap.idle < 2) && !takesItems(loop)
		switch {
		case attempting:
			if e.trial.goesOn(f, loop, back.st, lap) {
				return true
			}
		case lap.count < mostLaps && e.worthUnrolling(lap):
			return true
		default:
			lap.final = true
			for i, r := range f.fn.code.Blocks[loop.Head].Params {
				back.vals[i] = widen(f.regs[r], back.vals[i])
			}
			return true
		}
	}
	if back.st != nil && e.trial == nil {
		e.last = back.st
	}
	if lap.resumed {
		e.trial.close(e, l)
	}
	back.st = nil
	for i, v := range lap.out {
		f.regs[loop.LiveOut[i]] = v
	}
	*lap = emptyLap
	return false
}

var emptyLap lap

// takesItems reports whether each lap of a loop is new work: an element, a message or a tick.
func takesItems(loop *ir.Loop) bool { return loop.Flags&(ir.Items|ir.Receives|ir.Periodic) != 0 }

func (e *evaluator) worthUnrolling(lap *lap) bool {
	spent := e.steps - lap.start
	if lap.unrolled {
		return lap.count < 3 || spent*lap.count < mostLapSteps || e.top.effects&callsRemote == 0
	}
	return e.trial != nil && !lap.exited && spent < mostCheapSteps // such as doubling a wait n times
}
