package eval

// A gate is a wait for a slot, which holds back other goroutines: a channel, a semaphore.
type gate struct {
	step, born int // of the wait, and of its channel if that is known
	size       *value
	before     *gate
}

// gates records those on a path.
type gates struct {
	shared *gate // the last
	local  *gate // all on channels that a goroutine has made, which hold back only those that it starts
	sized  int   // the step of one that is as wide as its input
}

// join keeps a gate that either path has: a limit is often optional.
func (g *gates) join(other gates) {
	g.sized, g.shared, g.local = max(g.sized, other.sized), later(g.shared, other.shared), later(g.local, other.local)
}

func later(a, b *gate) *gate {
	if a == nil || b != nil && b.step > a.step {
		return b
	}
	return a
}

// within returns a gate in a lap that other laps share, or nil.
func (g *gates) within(lap *lap) *gate {
	for _, at := range []*gate{g.shared, g.local} {
		for ; at != nil && at.step >= lap.start; at = at.before {
			if at.born < lap.start {
				return at
			}
		}
	}
	return nil
}

func (e *evaluator) gate(size *value) { e.gateOn(unknown, size) }

func (e *evaluator) gateOn(ch, size *value) {
	if e.top.effects |= builds; e.trial != nil {
		return
	}
	g := e.top
	for g != nil && !g.isGoroutine() {
		g = g.parent
	}
	switch obj := ch.object(); {
	case size.has(sized):
		e.st.gates.sized = e.steps
	case g != nil && obj != nil && obj.born >= g.born && !obj.cached:
		e.st.gates.local = &gate{e.steps, obj.born, size, e.st.gates.local}
	default:
		e.st.gates.shared = &gate{step: e.steps, size: size}
	}
}
