package eval

// commit makes the objects from a slot on part of what later roots start with.
// Unless the root is ordered, another may see them before or after its writes.
func (e *evaluator) commit(from int, ordered bool) {
	for slot, obj := range e.slots[from:] {
		v := e.st.heap.get(int32(slot + from))
		switch {
		case v == nil || v == obj.base:
		case !obj.settled:
			obj.base = v
		default:
			if !ordered {
				v = unordered(obj.base, v, deepest)
			}
			if v != obj.base {
				e.journal = append(e.journal, change{obj, obj.base})
				obj.base, obj.changed = v, e.runs
			}
		}
		obj.settled = true
	}
}

// commitReplaced keeps what a root put in a library's variable, such as its default client.
// The path that was committed may not have that write, if the root never returns.
func (e *evaluator) commitReplaced() {
	for _, c := range e.replaced {
		if v := unordered(c.obj.base, c.val, deepest); v != c.obj.base {
			e.journal = append(e.journal, change{c.obj, c.obj.base})
			c.obj.base, c.obj.changed = v, e.runs
		}
	}
	e.replaced = nil
}

type change struct {
	obj *object
	val *value
}

// unordered returns what a variable holds if a write may or may not have
// happened. It returns old itself if the write adds nothing.
func unordered(old, written *value, depth int) *value {
	if old == written || depth == 0 {
		return old
	}
	if written.atoms&isStruct != 0 && old.atoms&(isStruct|isZero) != 0 {
		v := old.with(written.flags & loose)
		for _, f := range written.fields {
			was := old.field(f.name)
			if now := unordered(was, f.val, depth-1); now != was {
				v = v.set(f.name, now)
			}
		}
		return v
	}
	v := join(old, written)
	if doneOf(old) != nil && doneOf(written) != nil { // of several contexts, the safest counts
		return v
	}
	if len(written.refs) > 0 && (old.isNil() || !old.has(open) && v.builtAlike()) { // set up late, and of no use until then
		if len(v.refs) == len(old.refs) {
			return old
		}
		return v
	}
	if len(v.refs) == len(old.refs) && (old.has(open) || v.atoms == old.atoms && v.lo == old.lo && v.hi == old.hi && v.text == old.text && !v.has(open)) {
		return old
	}
	return v.with(open).without(preset)
}
