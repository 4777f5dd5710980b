package eval

import (
	"math"
	"slices"
)

// A value stands for everything that a variable may hold at one point: a few
// known atoms and, if it is open, anything else too. Values are immutable.
type value struct {
	atoms  atoms
	flags  flags
	lo, hi float64 // with isNumber
	text   string  // with isText, a template; otherwise the name of what sets the value
	refs   []ref
	fields []field   // of a struct; the elements of a list or tuple
	typ    *typeInfo // of a struct
	id     uint64    // equal for values that were computed alike; see identity
	origin *site     // the user's line that chose it
}

type atoms uint8

const (
	isZero atoms = 1 << iota // nil, false, 0, "" or an empty struct
	isTrue
	isNumber // also a time.Time, in nanoseconds
	isText   // also a []byte
	isStruct
	isList
)

type flags uint16

const (
	open     flags = 1 << iota // it may also be something not seen; of a struct, its other fields are unknown
	preset                     // an open bool whose atom is the default
	loose                      // a struct whose exported fields may have been set by unseen code
	optional                   // an element that its list may lack
	chunk                      // a list cut to a length
	setup                      // read from the program's own long-lived state

	// The rest pass to whatever is computed from the value.
	random
	hidden   // it comes from code that was not read
	reply    // it depends on how the replayed call ended
	server   // it comes from Retry-After
	clock    // it comes from the time of day
	overflow // it has passed the range of an int64
	item     // it comes from an element of unknown data
	chosen   // the user wrote it, not a library
	sized    // it is the length of unknown data

	inherited = random | hidden | reply | server | clock | overflow | item | chosen | sized
)

// A ref is an atom that refers to something. One of obj, fn, typ and scope is set.
type ref struct {
	obj   *object // a pointer, map or channel
	path  *path   // within obj
	fn    *function
	typ   *typeInfo // an interface value
	scope *scope    // a context, or its Done channel
	val   *value    // what fn captured, or what the interface holds
}

type field struct {
	name string
	val  *value
}

var (
	zero    = &value{atoms: isZero}
	yes     = &value{atoms: isTrue}
	unknown = &value{flags: open}
)

func boolean(b bool) *value {
	if b {
		return yes
	}
	return zero
}

func number(n float64) *value { return &value{atoms: isNumber, lo: n, hi: n} }

func text(s string) *value { return &value{atoms: isText, text: s} }

func refTo(r ref) *value {
	both := &struct {
		v    value
		refs [1]ref
	}{refs: [1]ref{r}}
	both.v.refs = both.refs[:]
	return &both.v
}

func newList(n int) *value {
	if n > 2 {
		return &value{atoms: isList, fields: make([]field, n)}
	}
	both := &struct {
		v     value
		elems [2]field
	}{}
	both.v.atoms, both.v.fields = isList, both.elems[:n:n]
	return &both.v
}

func list(elems ...*value) *value {
	v := newList(len(elems))
	for i, elem := range elems {
		v.fields[i].val = elem
	}
	return v
}

// named returns an unknown value that a parameter, field or setting supplies.
func named(name string) *value { return &value{flags: open, text: name, id: hashString(name)} }

// derived returns an unknown value computed from others.
func derived(salt uint64, from ...*value) *value {
	v := &value{flags: open, id: salt}
	for _, operand := range from {
		v.flags |= operand.flags & inherited
		v.id = mix(v.id, operand.identity())
		if v.origin == nil {
			v.origin = operand.origin
		}
	}
	return v
}

func (v *value) has(f flags) bool { return v.flags&f != 0 }

func (v *value) clone() *value {
	c := *v
	return &c
}

func (v *value) with(f flags) *value {
	if v.flags&f == f {
		return v
	}
	c := v.clone()
	c.flags |= f
	return c
}

func (v *value) without(f flags) *value {
	if !v.has(f) {
		return v
	}
	c := v.clone()
	c.flags &^= f
	return c
}

// only returns v narrowed to one of its refs.
func (v *value) only(r ref) *value {
	if len(v.refs) == 1 && v.atoms == 0 {
		return v
	}
	one := refTo(r)
	one.flags, one.origin = v.flags, v.origin
	// With nil among several, a nil test probably chose between them, and we
	// do not know which way it went.
	if len(v.refs) > 1 && v.atoms&isZero != 0 && !v.builtAlike() && (r.typ.isModel() || r.obj != nil && r.obj.typ.isModel()) {
		one.flags |= open
	}
	return one
}

// builtAlike reports whether all the objects that v may be come from one line.
func (v *value) builtAlike() bool {
	return !slices.ContainsFunc(v.refs, func(r ref) bool { return !r.builtAlike(v.refs[0]) })
}

// object returns the first object that v points to, or nil.
func (v *value) object() *object {
	if len(v.refs) == 0 {
		return nil
	}
	return v.refs[0].obj
}

// blank reports whether nothing at all is known of v.
func (v *value) blank() bool { return v.atoms == 0 && len(v.refs) == 0 }

// isNil reports whether v is surely the zero value.
func (v *value) isNil() bool { return v.atoms == isZero && len(v.refs) == 0 && !v.has(open) }

// notNil reports whether a pointer or interface is surely set.
func (v *value) notNil() bool { return len(v.refs) > 0 && v.atoms&isZero == 0 && !v.has(open) }

// name returns what sets an open value, if that is known.
func (v *value) name() string {
	if v.atoms&isText != 0 {
		return ""
	}
	return v.text
}

// bounds returns the range of the known part of a number.
func (v *value) bounds() (lo, hi float64, ok bool) {
	switch v.atoms & (isZero | isNumber) {
	case isZero:
		return 0, 0, true
	case isNumber:
		return v.lo, v.hi, true
	case isZero | isNumber:
		return min(v.lo, 0), max(v.hi, 0), true
	}
	return 0, 0, false
}

// exact returns a number that can be nothing else.
func (v *value) exact() (float64, bool) {
	lo, hi, ok := v.bounds()
	return lo, ok && lo == hi && !v.has(open)
}

// get returns a field that has been set, or nil.
func (v *value) get(name string) *value {
	for i := range v.fields {
		if v.fields[i].name == name {
			return v.fields[i].val
		}
	}
	return nil
}

// set returns the struct v with one field replaced.
func (v *value) set(name string, val *value) *value {
	c := &value{atoms: isStruct, flags: v.flags, typ: v.typ, id: v.id, origin: v.origin}
	if v.atoms&isList != 0 {
		v = zero
	}
	i := slices.IndexFunc(v.fields, func(f field) bool { return f.name == name })
	if i < 0 {
		c.fields = make([]field, len(v.fields)+1)
		i = len(v.fields)
	} else {
		c.fields = make([]field, len(v.fields))
	}
	copy(c.fields, v.fields)
	c.fields[i] = field{name, val}
	return c
}

// elem returns an element of a tuple.
func (v *value) elem(i int) *value {
	if i < len(v.fields) {
		return v.fields[i].val
	}
	return derived(uint64(i), v)
}

// unbox returns what an interface holds, if that is one thing, and otherwise v.
func (v *value) unbox() *value {
	if len(v.refs) == 1 && v.refs[0].typ != nil {
		return v.refs[0].val.with(v.flags & (open | inherited))
	}
	return v
}

// identity is a hash that two values share if they must be equal. It tells the
// same request from the next page, and one key from a new one.
func (v *value) identity() uint64 {
	switch {
	case v.id != 0:
		return v.id
	case v.atoms&isText != 0:
		return hashString(v.text)
	case len(v.refs) > 0:
		return v.refs[0].identity()
	}
	id := mix(uint64(v.atoms&isTrue), math.Float64bits(v.hi))
	for _, f := range v.fields {
		id = mix(id, f.val.identity())
	}
	return id
}

func (r ref) identity() uint64 {
	switch {
	case r.obj != nil:
		return r.obj.hash
	case r.typ != nil:
		return r.val.identity()
	}
	return 1
}

func mix(a, b uint64) uint64 {
	h := (a ^ b + 0x9e3779b97f4a7c15 + a<<6) * 0xbf58476d1ce4e5b9
	return h ^ h>>29
}

func hashString(s string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * 1099511628211
	}
	return h
}
