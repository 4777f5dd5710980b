package eval

import (
	"slices"

	"github.com/reslint/reslint/internal/callpath"
)

// A channel is an object with these fields.
const (
	chanSize  = "size"
	chanValue = "value"
	chanReady = "ready" // in a replay, something has been sent and not yet taken
	chanAfter = "after" // it is a timer's, which fires after this long
)

func (e *evaluator) makeChan(s *site, size *value) *value {
	obj := e.newObject(s, nil, zero.set(chanSize, size))
	obj.carries = s.Mode == 1
	return refTo(ref{obj: obj})
}

func (e *evaluator) send(ch, v *value, blocks bool) {
	content := e.load1(ch)
	if blocks {
		e.gateOn(ch, content.field(chanSize))
	}
	if e.trial != nil {
		e.store(ch, chanReady, yes)
	} else {
		v = join(content.get(chanValue), v)
	}
	e.store(ch, chanValue, v)
}

// arm implements model.Arm.
func arm(e *evaluator, c call) *value {
	after := c.arg(1).clone()
	e.store(c.arg(0).unbox(), chanAfter, after)
	if caller := e.top.caller(); caller != nil {
		e.armedAt[after] = caller.site
	}
	return zero
}

func (s *site) startsTicker() bool {
	return s != nil && (s.Name == "time:NewTicker" || s.Name == "time:Tick")
}

// caller returns the innermost frame that is not of the time package's model.
func (f *frame) caller() *frame {
	for f != nil && f.fn.pkg.path == "time" {
		f = f.parent
	}
	return f
}

func (e *evaluator) timerOf(ch *value) *value {
	var after *value
	for _, r := range ch.refs {
		if r.obj != nil {
			after = join(after, e.at(r).get(chanAfter))
		}
	}
	return after
}

func doneOf(ch *value) *scope {
	if len(ch.refs) > 0 {
		return ch.refs[0].scope
	}
	return nil
}

func (e *evaluator) isReady(ch *value) bool {
	if s := doneOf(ch); s != nil {
		return e.trial.ended(s)
	}
	ready := e.load1(ch).get(chanReady)
	return ready != nil && ready.atoms&isTrue != 0
}

func (e *evaluator) receive(ch *value) *value {
	if after := e.timerOf(ch); after != nil {
		e.sleepOn(after, false)
		return e.now()
	}
	if s := doneOf(ch); s != nil {
		if e.trial != nil && !e.trial.ended(s) {
			e.pause(s.timeout(), true)
		}
		return zero
	}
	if e.trial == nil || !e.isReady(ch) {
		e.gateOn(ch, e.load1(ch).field(chanSize))
		e.st.gap.paced = true
	}
	return e.take(ch)
}

// timeout returns how long it takes for a context to be done.
func (s *scope) timeout() *value {
	if s.bounds() {
		return s.limit
	}
	return unknown.with(hidden)
}

// take returns what a channel delivers. Senders that have not run yet may add to it.
func (e *evaluator) take(ch *value) *value {
	v := e.load1(ch).get(chanValue)
	if e.trial != nil && e.isReady(ch) && v != nil {
		e.store(ch, chanReady, zero)
		return v
	}
	obj := ch.object()
	switch {
	case obj == nil || obj.escaped || obj.made == nil:
	case v == nil && obj.carries && !obj.settled:
		e.starved++
	case v != nil && obj.carries && obj.settled && e.trial == nil:
		return v // the senders in sight have all run
	}
	return join(v, e.fresh1().with(hidden|item))
}

// choose runs a select. Outside a replay any case can be taken. In one, it is a
// case that the replay has made ready, or else the default, or else a timer.
func (e *evaluator) choose(s *site, args []*value) *value {
	taken, timer := -1, -1
	interruptible := false
	for i := range len(s.Name) {
		switch ch := args[2*i]; {
		case ch.isNil():
		case s.Name[i] == '>':
			e.send(ch, args[2*i+1], true)
			taken = i
		case e.timerOf(ch) != nil:
			timer = i
		case e.trial != nil && e.isReady(ch):
			taken = i
		case e.trial != nil && !e.onPath[e.top.fn] && ch.object() != nil && ch.object().born >= e.top.born:
			taken = i // the result of work that it has just started; a timer here is a timeout
		default:
			if e.trial != nil && s.Mode == 1 && doneOf(ch) != nil && e.scopeOf(ch).deadline() != nil {
				e.st.gap.ends |= callpath.ByTime
			}
			interruptible = interruptible || doneOf(ch) == nil || ch.has(open) || slices.ContainsFunc(ch.refs, func(r ref) bool { return r.scope == nil || r.scope.cancels })
		}
	}
	if e.trial == nil {
		e.noteSelect(s, args, timer)
		return e.selected(s, args, -2)
	}
	if interruptible {
		e.st.gap.ends |= callpath.ByCancel
	}
	switch {
	case taken >= 0 || s.Mode == 0:
		if timer >= 0 && taken < 0 {
			e.st.gap.ends |= callpath.ByTime
		}
		return e.selected(s, args, taken)
	case timer >= 0:
		return e.selected(s, args, e.firstTimer(s, args, interruptible))
	}
	e.st.gap.paced = true
	return e.selected(s, args, -2)
}

// firstTimer waits for the shortest timer. Another is a limit on the whole loop.
func (e *evaluator) firstTimer(s *site, args []*value, interruptible bool) int {
	first, limits := -1, 0
	var shortest *value
	for i := range len(s.Name) {
		after := e.timerOf(args[2*i])
		if after == nil {
			continue
		}
		if e.canRunOut(s, after) {
			limits++
		}
		if first < 0 || after.hi < shortest.hi {
			first, shortest = i, after
		}
	}
	if limits > 1 || limits == 1 && !e.canRunOut(s, shortest) {
		e.st.gap.ends |= callpath.ByTime
	}
	e.sleepOn(shortest, interruptible)
	return first
}

// canRunOut reports whether a timer may fire in a select that has a shorter one. A constant one that is set anew for each select never does.
func (e *evaluator) canRunOut(s *site, after *value) bool {
	_, constant := after.exact()
	at := e.armedAt[after]
	return !constant || at == nil || at.fn != s.fn || at.block != s.block
}

// selected builds the result of a select that takes one case, the default (-1), or any (-2).
func (e *evaluator) selected(s *site, args []*value, taken int) *value {
	vals := []*value{number(float64(taken)), unknown}
	if taken == -2 {
		vals[0] = unknown
	} else {
		vals[1] = yes
	}
	for i := range len(s.Name) {
		switch {
		case s.Name[i] == '>':
		case taken == i || taken == -2:
			vals = append(vals, e.take(args[2*i]))
		default:
			vals = append(vals, zero)
		}
	}
	return list(vals...)
}

// noteSelect finds the calls that this function has left to goroutines and now
// waits for against a timer or a deadline.
func (e *evaluator) noteSelect(s *site, args []*value, timer int) {
	var after *value
	awaits := false // a result
	for i := range len(s.Name) {
		if done := doneOf(args[2*i]); done != nil && (done.deadline() != nil || done.root == callpath.UnknownRoot || done.root == callpath.Inbound) {
			after = unknown
		} else if done == nil && i != timer && s.Mode == 1 {
			e.gateOn(args[2*i], unknown)
			awaits = true
		}
	}
	if timer >= 0 {
		after = e.timerOf(args[2*timer])
		e.sleepOn(after, true)
		if at := e.armedAt[after]; at.startsTicker() && e.top.lap(s.block) != nil {
			return // it only looks up now and then
		}
	}
	if after == nil && awaits && e.top.lap(s.block) == nil {
		e.top.spawned = nil // it waits with no limit; a later timer is for shutting down
	}
	if after == nil || !awaits || !e.top.fn.own && e.top.lap(s.block) != nil { // a library's loop ticks; it does not give up
		return
	}
	for _, p := range e.top.spawned {
		p.Bounds = append(p.Bounds, callpath.Bound{Kind: callpath.Abandon, Limit: after.number(), Pos: e.ownSite().pos(), Within: len(p.Retries)})
	}
	e.top.spawned = nil
}
