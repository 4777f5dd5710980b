package eval

import (
	"cmp"
	"go/token"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// A gap is what has happened in a replay since the last attempt.
type gap struct {
	wait      *value  // nil if there was none
	at        *site   // the sleep
	depth     int     // of its frame
	inAttempt bool    // and it is under the level's call
	deaf      bool    // some of the wait cannot be interrupted
	heard     float64 // and how much of it can
	fixed     bool
	attended  bool  // it read from a person
	paced     bool  // it was held up by something whose length is not known
	calledAt  *site // where the level made some other remote call, or changed its client
	ends      callpath.Ends
	rewound   bool // the user's code has sought in something
	reordered bool // it has set a list in an object that it keeps
	drew      bool // a random number was drawn
	ceiling   bool // the server's wait was compared with a limit
	capped    bool // a wait may have been cut to a limit, which its range does not show
}

func (g *gap) join(other gap) {
	if g.wait != other.wait {
		g.wait = join(orZero(g.wait), orZero(other.wait))
	}
	if g.at == nil {
		g.at, g.depth, g.inAttempt = other.at, other.depth, other.inAttempt
	}
	g.deaf, g.fixed = g.deaf && (other.deaf || other.wait == nil), g.fixed || other.fixed
	g.paced, g.attended, g.heard = g.paced || other.paced, g.attended || other.attended, max(g.heard, other.heard)
	g.ends, g.drew, g.ceiling = g.ends|other.ends, g.drew || other.drew, g.ceiling || other.ceiling
	g.capped, g.rewound, g.reordered = g.capped || other.capped, g.rewound || other.rewound, g.reordered || other.reordered
}

// deepestWait is how far under a layer's call its wait can be.
const deepestWait = 3

// rise moves a gap out to a caller, for which any wait so far was part of the attempt.
func (g *gap) rise(to *frame) {
	if g.inAttempt = true; g.wait != nil && g.at != nil && (to.fn.own && !g.at.fn.own || g.depth > to.depth+deepestWait) {
		g.wait, g.at, g.deaf, g.heard, g.paced = nil, nil, false, 0, true
	}
}

func orZero(v *value) *value {
	if v == nil {
		return zero
	}
	return v
}

func (e *evaluator) sleepOn(after *value, interruptible bool) {
	e.pauseAt(e.armedAt[after], after, interruptible)
}

// pause lets time pass.
func (e *evaluator) pause(d *value, interruptible bool) { e.pauseAt(nil, d, interruptible) }

// pauseAt is pause for a timer that was set at another line, if armed is not nil.
func (e *evaluator) pauseAt(armed *site, d *value, interruptible bool) {
	if !d.has(hidden) {
		e.top.effects |= waits
		e.top.timer = d
	}
	t := e.trial
	if t == nil {
		return
	}
	g, sleeper := &e.st.gap, e.top.caller()
	lo, hi, ok := d.usual()
	if ok && hi > 0 {
		e.st.now += (max(lo, 0) + hi) / 2
	}
	inAttempt := t.level.site == t.stack[t.level.depth].site && sleeper != t.level
	inLibrary := t.level.fn.own && !sleeper.fn.own && (inAttempt || d.has(hidden))
	aside := inAttempt && sleeper.fn.own && (sleeper.depth > t.level.depth+deepestWait || sleeper.isGoroutine() || e.pollsWithin(sleeper))
	if inLibrary || aside {
		g.paced = true // the business of other code, and not the layer's wait
		return
	}
	interruptible = interruptible || sleeper.isGoroutine() && !e.onPath[sleeper.fn] // nothing need wait for it
	if ok && interruptible {
		g.heard += max(hi, 0)
	}
	// A wait between the attempts is the layer's own. One within them, such as for a
	// rate limit, then counts only for its jitter.
	switch {
	case g.wait == nil || g.wait.isZeroNumber():
		g.wait, g.at, g.depth, g.inAttempt = d, cmp.Or(armed, sleeper.site), sleeper.depth, inAttempt
	case g.inAttempt == inAttempt:
		g.wait = arithmetic(token.ADD, ir.Duration, g.wait, d)
	case inAttempt:
		g.wait = g.wait.with(d.flags & random)
		return
	case !d.isZeroNumber():
		g.wait, g.at, g.depth = d.with(g.wait.flags&random), cmp.Or(armed, sleeper.site), sleeper.depth
		g.inAttempt, g.deaf = false, false
	}
	g.deaf = g.deaf || !interruptible && !d.isZeroNumber()
}

// pollsWithin reports whether a sleep is in a loop of some function that an attempt calls on the side.
func (e *evaluator) pollsWithin(sleeper *frame) bool {
	return !e.onPath[sleeper.fn] && sleeper.lap(sleeper.site.block) != nil
}

// epoch is the time of day at the start of every replay.
const epoch = 1e15

// now is the time of day. Only a replay has a clock, which its waits move.
func (e *evaluator) now() *value {
	v := e.fresh1()
	v.atoms, v.lo, v.hi, v.flags = isNumber, epoch+e.st.now, epoch+e.st.now, clock
	if e.trial == nil {
		v.flags |= open | preset
	}
	return v
}

func subtract(a, b *value) *value { return arithmetic(token.SUB, ir.Duration, a, b) }
