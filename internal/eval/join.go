package eval

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/ir"
)

// Past these sizes a value gives up detail and becomes open.
const (
	mostRefs  = 12
	mostElems = ir.LongestList
	deepest   = 7
)

// join returns a value that stands for both a and b. Either may be nil.
func join(a, b *value) *value { return joinTo(a, b, deepest) }

func joinTo(a, b *value, depth int) *value {
	switch {
	case a == b || b == nil:
		return a
	case a == nil:
		return b
	case depth <= 0:
		return derived(0, a, b)
	}
	v := value{atoms: a.atoms | b.atoms, flags: a.flags | b.flags, typ: cmp.Or(a.typ, b.typ), origin: cmp.Or(a.origin, b.origin)}
	if a.flags&(open|preset) == open || b.flags&(open|preset) == open {
		v.flags &^= preset
	}
	switch {
	case a.atoms&b.atoms&(isStruct|isList) != 0 || depth < deepest-1 && a.has(open) && a.id != 0:
		v.id = a.id // a whole is known by its parts, and a deep part has changed enough
	case a.identity() != b.identity():
		v.id = a.identity() + b.identity()
	default:
		v.id = max(a.id, b.id)
	}
	switch {
	case a.atoms&b.atoms&isNumber != 0:
		v.lo, v.hi = min(a.lo, b.lo), max(a.hi, b.hi)
	case a.atoms&isNumber != 0:
		v.lo, v.hi = a.lo, a.hi
	default:
		v.lo, v.hi = b.lo, b.hi
	}
	switch {
	case a.atoms&b.atoms&isText != 0:
		v.text = joinText(a.text, b.text)
	case b.atoms&isText != 0:
		v.text = b.text
	default:
		v.text = cmp.Or(a.text, b.text)
	}
	v.joinRefs(a.refs, b.refs, depth)
	switch {
	case v.atoms&isStruct != 0:
		v.atoms &^= isList | isZero
		v.fields = joinFields(a, b, depth)
	case v.atoms&isList != 0:
		v.fields = joinElems(a.fields, b.fields, depth)
	}
	if v.addsNothingTo(a) {
		return a // later joins then see at a glance that nothing differs
	}
	return v.clone()
}

func (v *value) addsNothingTo(a *value) bool {
	return v.id == a.id && v.atoms == a.atoms && v.flags == a.flags && v.lo == a.lo && v.hi == a.hi && v.text == a.text &&
		v.typ == a.typ && v.origin == a.origin && slices.Equal(v.refs, a.refs) && slices.Equal(v.fields, a.fields)
}

func (v *value) joinRefs(a, b []ref, depth int) {
	v.refs = a
	for _, r := range b {
		i := slices.IndexFunc(v.refs, r.sameTarget)
		switch {
		case i < 0 && len(v.refs) >= mostInstances && slices.ContainsFunc(v.refs, r.builtAlike):
		case i < 0 && len(v.refs) >= mostRefs:
			v.flags |= open
		case i < 0:
			v.refs = append(v.refs[:len(v.refs):len(v.refs)], r)
		case v.refs[i].val != r.val:
			v.refs = slices.Clone(v.refs)
			v.refs[i].val = joinTo(v.refs[i].val, r.val, depth-2)
		}
	}
}

func (r ref) builtAlike(s ref) bool {
	return r.obj != nil && s.obj != nil && r.obj.made == s.obj.made && r.obj.typ == s.obj.typ
}

func (r ref) sameTarget(s ref) bool {
	return r.obj == s.obj && r.path == s.path && r.fn == s.fn && r.typ == s.typ && r.scope == s.scope
}

func joinFields(a, b *value, depth int) []field {
	var fields []field
	if a.atoms&isStruct != 0 {
		fields = make([]field, len(a.fields), max(len(a.fields), len(b.fields)))
		for i, f := range a.fields {
			if i < len(b.fields) && b.fields[i] == f {
				fields[i] = f
			} else {
				fields[i] = field{f.name, joinTo(f.val, b.field(f.name), depth-1)}
			}
		}
	}
	if b.atoms&isStruct != 0 {
		for i, f := range b.fields {
			if (i >= len(a.fields) || a.fields[i].name != f.name) && a.get(f.name) == nil {
				fields = append(fields, field{f.name, joinTo(a.field(f.name), f.val, depth-1)})
			}
		}
	}
	return fields
}

// joinElems keeps the order of options that are appended under a condition:
// the elements that only the longer list has become optional.
func joinElems(a, b []field, depth int) []field {
	if len(a) < len(b) {
		a, b = b, a
	}
	elems := make([]field, len(a))
	for i, f := range a {
		if i < len(b) {
			elems[i].val = joinTo(f.val, b[i].val, depth-1)
		} else {
			elems[i].val = f.val.with(optional)
		}
	}
	return elems
}

// widen returns a value for a variable that went from a to b in one lap of a
// loop, and may go on changing.
func widen(a, b *value) *value {
	v := join(a, b)
	switch {
	case a == b || a == nil || a.identity() == b.identity():
		return v
	case v.atoms&(isNumber|isText) != 0:
		return derived(1, v)
	case v.atoms&isList != 0:
		return v.with(open)
	}
	return v
}

// field returns a field of a struct, set or not.
func (v *value) field(name string) *value {
	switch val := v.get(name); {
	case val != nil:
		return val
	case v.has(open) || v.has(loose) && isExported(name):
		return &value{flags: open | v.flags&(inherited|setup), id: mix(v.id, hashString(name))}
	}
	return zero
}

func isExported(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// configurable returns v after code out of sight had the chance to set it. What
// it held stays as the default.
func configurable(v *value) *value {
	switch {
	case v.atoms&isStruct != 0:
		c := v.with(loose).clone()
		c.fields = slices.Clone(v.fields)
		for i, f := range c.fields {
			if isExported(f.name) {
				c.fields[i].val = configurable(f.val)
			}
		}
		return c
	case v.isNil():
		return unknown
	case v.atoms == isTrue:
		return v.with(open | preset)
	}
	return v.with(open)
}
