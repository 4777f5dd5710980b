package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// A slice is a list value, not an object: code builds slices by append and
// seldom shares writes to them. An open list has more elements than it shows.

// element returns an element of a list, or with index -1 any of them.
func element(l *value, index int) *value {
	if 0 <= index && index < len(l.fields) {
		return l.fields[index].val
	}
	var v *value
	for _, f := range l.fields {
		v = join(v, f.val)
	}
	if v == nil || l.has(open) {
		return join(v, derived(uint64(index), l).with(item))
	}
	return v
}

func setElement(l *value, index int, v *value) *value {
	if index < 0 || index >= len(l.fields) {
		return derived(9, l, v)
	}
	c := l.clone()
	c.fields = slices.Clone(l.fields)
	c.fields[index].val = v
	return c
}

func position(index *value) int {
	if n, ok := index.exact(); ok && n >= 0 && n < 1<<20 {
		return int(n)
	}
	return -1
}

func (e *evaluator) index(s *site, l, index *value) *value {
	if len(l.refs) > 0 && l.atoms == 0 {
		l = e.load1(l)
	}
	i := position(index)
	if l.atoms&isList == 0 {
		v := derived(10, l, index)
		if s.Args[1] >= 0 && s.Kind != ir.Int { // args[1] is one setting; args[i] is data
			v.flags |= item
			if e.trial != nil && i < 0 { // a cursor that we cannot follow may have moved
				v.id = e.fresh1().id
			}
		}
		return v.with(l.flags & setup)
	}
	if 0 <= i && i < len(l.fields) && s.Args[1] >= 0 {
		e.top.unrolling()
	}
	v := element(l, i)
	if i < 0 || i >= len(l.fields) {
		v = v.clone()
		v.id = mix(v.identity(), index.identity())
		v.flags |= index.flags & inherited
	}
	return v
}

func (e *evaluator) indexAddr(s *site, l, index *value) *value {
	if len(l.refs) > 0 && l.atoms == 0 && !l.has(open) {
		return e.address(s, l, position(index))
	}
	return e.temporary(e.index(s, l, index))
}

func (e *evaluator) reslice(s *site, args []*value) *value {
	x := args[0]
	if s.Mode == 1 {
		x = e.load1(x)
	}
	low, high := position(args[1]), len(x.fields)
	if len(args) > 2 {
		high = position(args[2])
	}
	switch {
	case high == 0 && len(args) > 2:
		return list()
	case s.Kind == ir.String && s.Mode == 1: // a buffer, which a reader may fill
		v := derived(s.hash(), x)
		v.refs = args[0].refs
		return v
	case low == 0 && len(args) == 2:
		return x
	case x.atoms&isList != 0 && 0 <= low && low <= high && high <= len(x.fields):
		c := x.clone()
		c.fields = x.fields[low:high:high]
		// make([]T, n) is filled in by index, which lists do not follow.
		if s.Mode == 1 && len(args) > 2 {
			return derived(s.hash()).with(chunk)
		}
		return c
	case len(args) > 2:
		return derived(11, args...).with(chunk)
	}
	return derived(11, args...)
}

func (e *evaluator) listOf(f *frame, s *site) *value {
	v := f.list(e, s.Args)
	for i := range v.fields {
		v.fields[i].val = e.stored(v.fields[i].val, ir.Kind(s.Mode))
	}
	return v
}

func makeSlice(s *site, length *value) *value {
	if length.isZeroNumber() {
		return list()
	}
	v := derived(s.hash())
	if !length.has(sized) {
		v.flags |= chunk
	}
	return v
}

func appendTo(s *site, a, b *value) *value {
	if s.Kind == ir.String {
		return concat(a, b)
	}
	v := &value{atoms: isList, flags: (a.flags | b.flags) &^ (optional | preset), fields: slices.Concat(a.fields, b.fields)}
	if len(v.fields) > mostElems {
		v.fields, v.flags = v.fields[:mostElems], v.flags|open
	}
	return v
}

func (e *evaluator) length(s *site, x *value) *value {
	if len(x.refs) == 1 && x.refs[0].obj != nil && x.atoms == 0 && !x.has(open) && e.at(x.refs[0]).get(chanSize) == nil {
		x = e.at(x.refs[0])
	}
	if lit, ok := x.literal(); ok {
		return number(float64(len(lit)))
	}
	most := float64(len(x.fields))
	switch {
	case x.atoms&isText != 0 && x.atoms&isZero == 0 && strings.Join(pieces(x.text), "") != "":
		return &value{atoms: isNumber, lo: 1, hi: 1 << 30, flags: x.flags & inherited}
	case x.atoms&(isList|isStruct) == 0 || x.get(otherKeys) != nil:
	case s.Mode&1 == 1 && x.has(open) && most > 0: // one more lap, for the elements not shown
		return number(most + 1)
	case x.has(open):
	case s.Mode&1 == 1:
		return number(most)
	default:
		v := number(most)
		for _, f := range x.fields {
			if f.val.has(optional) || x.atoms&isStruct != 0 && f.val.atoms&isZero != 0 {
				v.lo--
			}
		}
		return v
	}
	return derived(12, x).with(sized)
}

// A map is an object with a field for each constant key, and one for the rest.
const otherKeys = holeStart

func (e *evaluator) makeMap(s *site) *value {
	return refTo(ref{obj: e.newObject(s, nil, &value{atoms: isStruct})})
}

// entries returns what a map holds. A range also takes a string, which may point
// to the buffer that it was made from.
func (e *evaluator) entries(m *value) *value {
	if content := e.load1(m); content.atoms&isList == 0 && content.typ == nil {
		return content
	}
	return unknown
}

// keyName returns the field for a key: 's' and a string, or 'n' and a number.
func keyName(key *value) string {
	key = key.unbox()
	if n, ok := key.exact(); ok && key.atoms == isNumber {
		return "n" + strconv.FormatFloat(n, 'g', -1, 64)
	}
	if s, ok := key.literal(); ok {
		return "s" + s
	}
	return otherKeys
}

func keyValue(name string) *value {
	if name[0] == 's' {
		return text(name[1:])
	}
	n, _ := strconv.ParseFloat(name[1:], 64)
	return number(n)
}

func (e *evaluator) update(m, key, v *value) {
	if obj := v.unbox().object(); obj != nil {
		obj.cached = true
	}
	name := keyName(key)
	if name == otherKeys {
		e.markKeyed(v)
		v = join(e.load1(m).get(otherKeys), v)
	}
	if len(e.load1(m).fields) >= mostElems {
		name = otherKeys
	}
	e.store(m, name, v)
}

func (e *evaluator) markKeyed(v *value) {
	e.visit(v, 2, func(part *value) bool {
		for _, r := range part.refs {
			if r.obj != nil && !r.obj.settled {
				r.obj.keyed = true
			}
		}
		return true
	})
}

func (e *evaluator) lookup(m, key *value) (v, ok *value) {
	if m.isNil() {
		return zero, zero
	}
	content, name := e.load1(m), keyName(key)
	if e.trial != nil {
		e.trial.lookedUp(key, e.entries(m))
		e.trial.headerRead = e.trial.headerRead || name == "sRetry-After"
	}
	if v = content.get(name); v != nil && name != otherKeys {
		return v, verdict(!v.isNil() || len(content.fields) > 0, v.atoms&isZero != 0 && !v.isNil(), 0)
	}
	for _, f := range content.fields {
		if name == otherKeys || f.name == otherKeys {
			v = join(v, f.val)
		}
	}
	switch {
	case content.has(open | loose):
		v = join(v, derived(13, content, key))
	case v == nil:
		return zero, zero
	}
	v = join(v, zero).clone()
	v.id, v.flags = mix(v.identity(), key.identity()), v.flags|key.flags&(reply|item)
	return v, derived(14, key, content)
}

// next takes one step of a range over a map: its constant keys in turn, then
// one lap for all the others.
func (e *evaluator) next(s *site, m *value) *value {
	if m.isNil() {
		return list(zero, zero, zero)
	}
	content, lap := e.entries(m), e.top.lap(s.block)
	if lap == nil {
		return derived(15, m)
	}
	others, seen := content.get(otherKeys), 0
	for _, f := range content.fields {
		if f.name == otherKeys {
			continue
		}
		if seen == lap.count && !lap.final {
			lap.unrolled = true
			return list(yes, keyValue(f.name), f.val)
		}
		seen++
	}
	if others == nil && !content.has(open|loose) && lap.count >= seen {
		return list(zero, zero, zero)
	}
	some := derived(uint64(lap.count), m, content).with(item | m.flags&setup)
	if others == nil {
		others = some
	}
	return list(derived(16, content), some, others)
}
