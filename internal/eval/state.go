package eval

import "slices"

// A state is all that differs from one path through a function to another,
// registers aside. A nil state is a path that has ended.
type state struct {
	heap   heap
	defers *deferred
	guards *guard
	gates  gates

	// The rest is used by replays only.
	doubt    doubt
	hits     int // attempts at the replayed operation
	progress int // those, and failed calls like it to other targets
	now      float64
	gap      gap
}

// A doubt marks a path that a test of the failure chose, when we could not tell
// which way the test goes. It lasts until the arms of that test meet.
type doubt struct {
	depth int   // of the frame; 0 if there is no doubt
	until int32 // a block
}

type deferred struct {
	next  *deferred
	count int
	depth int
	site  *site
	args  []*value
}

func (d *deferred) len() int {
	if d == nil {
		return 0
	}
	return d.count
}

func (e *evaluator) newState() *state {
	e.owners++
	return &state{heap: heap{owner: e.owners}}
}

// fork returns a copy of st that can change without it.
func (e *evaluator) fork(st *state) *state {
	e.owners += 2
	st.heap.shared, st.heap.owner = true, e.owners-1
	c := *st
	c.heap.owner = e.owners
	return &c
}

// A meeting gathers the paths that arrive at one place, with their values.
type meeting struct {
	st   *state
	vals []*value
}

// meet adds a path to m. A replay follows the worst case, so there the path
// that has made more attempts stands alone.
func (e *evaluator) meet(m *meeting, st *state, vals ...*value) {
	switch {
	case st == nil:
	case m.st == nil || st.progress > m.st.progress:
		m.st, m.vals = st, append(m.vals[:0], vals...)
	case st.progress == m.st.progress:
		var depends flags
		if st.doubt.depth != 0 || m.st.doubt.depth != 0 {
			depends = reply
		}
		for i, v := range vals {
			m.vals[i] = joinTuples(m.vals[i], v, depends)
		}
		e.joinStates(m.st, st)
	}
}

// joinTuples is join, but marks what differs as depending on the choice of path.
func joinTuples(a, b *value, depends flags) *value {
	v := join(a, b)
	switch {
	case a == b || depends == 0:
		return v
	case a.atoms != isList || len(a.fields) != len(b.fields):
		return v.with(depends)
	}
	v = v.clone()
	v.fields = slices.Clone(v.fields)
	for i, f := range v.fields {
		if a.fields[i] != b.fields[i] {
			v.fields[i].val = f.val.with(depends)
		}
	}
	return v
}

func (e *evaluator) joinStates(st, other *state) {
	e.joinHeaps(&st.heap, &other.heap)
	if other.defers.len() > st.defers.len() {
		st.defers = other.defers
	}
	// A hand-written breaker may be optional. Trials show whether it guards a call.
	few, many := st.guards, other.guards
	if many.len() < few.len() {
		few, many = many, few
	}
	if st.guards = few; many.len() > few.len() && many.lib == "" {
		st.guards = many
	}
	if other.doubt.depth == 0 {
		st.doubt = doubt{}
	}
	st.gates.join(other.gates)
	st.now = max(st.now, other.now)
	st.gap.join(other.gap)
}

// stop ends the current path.
func (e *evaluator) stop() *value {
	if e.trial == nil && e.st != nil {
		e.last = e.st
	}
	e.st = nil
	return unknown
}

// either runs each of n alternatives from the current state, and joins them.
func (e *evaluator) either(n int, alternative func(i int) *value) *value {
	if n == 1 {
		return alternative(0)
	}
	start, width := e.st, e.width
	e.width = min(width*n, mostInstances)
	defer func() { e.width = width }()
	var m meeting
	for i := range n {
		e.st = start
		if i < n-1 {
			e.st = e.fork(start)
		}
		v := alternative(i)
		e.meet(&m, e.st, v)
	}
	if e.st = m.st; m.st == nil {
		return unknown
	}
	return m.vals[0]
}
