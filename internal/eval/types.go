package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// A typeInfo is a type, known by name.
type typeInfo struct {
	name  string
	short string    // without package and star
	pkg   *pkg      // nil if it is not named
	elem  *typeInfo // of a pointer
	empty *value    // the zero value, if it is a struct

	decl    *ir.Type
	members map[string]*member

	instances []*object // constructions that earlier code has made
	boxes     []*value  // values of it that were put in interfaces
	grew      int       // the last run of a root that added to those
	readBy    int
	late      map[string]*value // what its fields are given after it is built

	contexts     map[string]*value // of an interface: what each method is called with
	converted    []*typeInfo       // to an interface, directly
	implementers []*typeInfo       // and through other interfaces
	searched     bool
	options      *uint64  // the fields that its options set
	breaker      tristate // it has the shape of one
}

func (e *evaluator) typeNamed(name string) *typeInfo {
	t := e.types[name]
	if t != nil {
		return t
	}
	path, short := ir.Split(name)
	t = &typeInfo{name: name, short: short}
	t.empty = &value{atoms: isStruct, typ: t}
	if path != "" {
		t.pkg = e.pkg(path)
	}
	if elem, ok := strings.CutPrefix(name, "*"); ok {
		t.elem = e.typeNamed(elem)
	}
	e.types[name] = t
	return t
}

// base returns the named type that t is or points to.
func (t *typeInfo) base() *typeInfo {
	if t.elem != nil {
		return t.elem
	}
	return t
}

func (t *typeInfo) isOwn() bool { return t != nil && t.pkg != nil && t.pkg.own }

func (t *typeInfo) isModel() bool { return t != nil && t.pkg != nil && t.pkg.model }

// declaration returns what is known of a named type, or nil.
func (e *evaluator) declaration(t *typeInfo) *ir.Type {
	if t.decl == nil && t.pkg != nil {
		t.decl = e.load(t.pkg).types[t.base().name]
	}
	return t.decl
}

func (e *evaluator) declares(t *typeInfo, name string) bool {
	decl := e.declaration(t)
	return decl != nil && slices.ContainsFunc(decl.Fields, func(f ir.Field) bool { return f.Name == name })
}

// A member is a method of a type, with the embedded fields that lead to it.
type member struct {
	method *ir.Method // nil if it is not known
	via    []ir.Field
	fn     *function
}

func (e *evaluator) member(t *typeInfo, name string) *member {
	t = t.base()
	m := t.members[name]
	if m == nil {
		m = &member{}
		owner := t.name
		if m.method, m.via = e.findMethod(t, name, deepestEmbedding); len(m.via) > 0 {
			owner = strings.TrimPrefix(m.via[len(m.via)-1].Embedded, "*")
		}
		m.fn = e.function(owner + "." + name)
		if t.members == nil {
			t.members = map[string]*member{}
		}
		t.members[name] = m
	}
	return m
}

// target returns the function that a method of t is, or nil if t is.
func (e *evaluator) target(t *typeInfo, name string) *function {
	if t == nil {
		return nil
	}
	return e.member(t, name).fn
}

func (e *evaluator) findMethod(t *typeInfo, name string, depth int) (m *ir.Method, via []ir.Field) {
	decl := e.declaration(t)
	if decl == nil || depth == 0 {
		return nil, nil
	}
	for i := range decl.Methods {
		if decl.Methods[i].Name == name {
			return &decl.Methods[i], nil
		}
	}
	for _, f := range decl.Fields {
		if f.Embedded == "" {
			continue
		}
		if found, rest := e.findMethod(e.typeNamed(f.Embedded), name, depth-1); found != nil && (m == nil || len(rest)+1 < len(via)) {
			m, via = found, append([]ir.Field{f}, rest...)
		}
	}
	return m, via
}

const deepestEmbedding = 5

func (e *evaluator) hasMethod(t *typeInfo, name string) bool {
	return e.member(t, name).method != nil
}

// satisfies tells whether a type has the methods of a list with commas. A type
// that embeds one whose code was not read may have any.
func (e *evaluator) satisfies(t *typeInfo, methods string) (canBe, canFail bool) {
	for name := range strings.SplitSeq(methods, ",") {
		if name != "" && !e.hasMethod(t, name) {
			return t.pkg != nil && (e.declaration(t) == nil || e.unreadEmbedded(t) != nil), true
		}
	}
	return true, false
}

// unreadEmbedded returns an embedded field whose methods we cannot list.
func (e *evaluator) unreadEmbedded(t *typeInfo) *ir.Field {
	decl := e.declaration(t)
	if decl == nil {
		return nil
	}
	for i, f := range decl.Fields {
		if f.Embedded == "" {
			continue
		}
		if inner := e.typeNamed(f.Embedded); !inner.isOwn() && (inner.pkg == nil || inner.pkg.path != "sync") && inner.name != "error" && !e.isInterface(inner) {
			return &decl.Fields[i]
		}
	}
	return nil
}

func (e *evaluator) isInterface(t *typeInfo) bool {
	decl := e.declaration(t)
	return decl != nil && decl.Interface
}

const mostImplementers = 16

// implementers returns the types that are converted to an interface, to stand in
// for a value of it that is out of sight. They are sought only where the
// interface is at home: any io.Reader could be passed in from outside.
func (e *evaluator) implementers(iface *typeInfo) []*typeInfo {
	if iface.searched {
		return iface.implementers
	}
	iface.searched = true
	if !e.isInterface(iface) || iface.pkg.model {
		return nil
	}
	if !iface.pkg.own {
		e.noteConversions(iface.pkg.code)
	}
	for _, t := range iface.converted {
		from := []*typeInfo{t}
		if t.elem == nil && e.isInterface(t) {
			from = e.implementers(t)
		}
		for _, t := range from {
			if len(iface.implementers) < mostImplementers && !slices.Contains(iface.implementers, t) {
				iface.implementers = append(iface.implementers, t)
			}
		}
	}
	return iface.implementers
}

// isConverted reports whether the program converts a type to an interface, by way of so many others at most.
func (e *evaluator) isConverted(t, iface *typeInfo, depth int) bool {
	return slices.ContainsFunc(iface.converted, func(from *typeInfo) bool {
		return from.base() == t.base() || depth > 0 && from.elem == nil && e.isInterface(from) && e.isConverted(t, from, depth-1)
	})
}

func (e *evaluator) noteConversions(code *ir.Package) {
	for _, c := range code.Conversions {
		if to := e.typeNamed(c.To); !slices.Contains(to.converted, e.typeNamed(c.From)) {
			to.converted = append(to.converted, e.typeNamed(c.From))
		}
	}
}

const mostInstances = 4

// noteInstance remembers a construction of one of the user's types, to stand in
// where a value of the type comes from out of sight.
func (e *evaluator) noteInstance(obj *object) {
	t := obj.typ
	obj.hash = mix(obj.hash, e.callerHash())
	same := func(o *object) bool { return o.hash == obj.hash }
	if len(t.instances) < 2*mostInstances && !slices.ContainsFunc(t.instances, same) {
		t.instances = append(t.instances, obj)
		t.grew = e.runs
	}
}

func (e *evaluator) callerHash() uint64 {
	if caller := e.top.parent; caller != nil {
		return caller.site.hash()
	}
	return 0
}

// instancesOf leaves out empty literals at package level, which only assert that
// a type has an interface, and those still being built.
func (e *evaluator) instancesOf(t *typeInfo) []*object {
	e.dependOn(t)
	var found []*object
	for _, obj := range t.instances {
		if (obj.settled || obj.born < e.top.born) && len(found) < mostInstances && (len(e.read(obj).fields) > 0 || obj.made != nil && obj.made.fn.local != "init") {
			found = append(found, obj)
		}
	}
	return found
}

func (e *evaluator) dependOn(t *typeInfo) {
	if t.readBy != e.runs && e.root != nil {
		t.readBy = e.runs
		e.root.types = append(e.root.types, t)
	}
}

// someOf returns the values that an unknown value of a type may well be.
func (e *evaluator) someOf(t *typeInfo) []*value {
	var values []*value
	if t.elem != nil {
		for _, obj := range e.instancesOf(t.elem) {
			values = append(values, refTo(ref{obj: obj}))
		}
	} else {
		e.dependOn(t)
		values = t.boxes
	}
	if len(values) == 0 {
		return []*value{named(t.short).with(setup)}
	}
	return values
}

func (e *evaluator) box(t *typeInfo, v *value) *value {
	if t.name == "" { // a type parameter: the value is as boxed as it ever was
		return v
	}
	if e.trial == nil && t.isOwn() && v.atoms == isStruct && len(v.fields) > 0 && len(t.boxes) < 2 {
		t.boxes = append(t.boxes, v)
		t.grew = e.runs
	}
	if t.elem.isModel() && len(v.refs) == 1 && v.refs[0].path != nil && e.at(v.refs[0]).isNil() && e.declares(t.elem, spentField) {
		e.put(v.refs[0].obj, v.refs[0].path, t.elem.empty) // a buffer that is a field has had no type until now
	}
	boxed := refTo(ref{typ: t, val: v})
	boxed.flags = v.flags & inherited
	return boxed
}

func (e *evaluator) assert(s *site, x *value) *value {
	want := e.typeAt(s)
	if want.name == "" {
		return e.commaOK(s.Mode&ir.AssertOK != 0, x, unknown.with(x.flags&reply))
	}
	e.trial.testedFor(want)
	e.trial.looked(x)
	var got *value
	canBe, canFail := false, x.atoms&isZero != 0
	for _, r := range x.refs {
		is, isNot := r.typ == want, r.typ != want
		v := r.val
		if s.Mode&ir.AssertInterface != 0 || r.typ == nil {
			is, isNot, v = true, true, x.only(r)
			if r.typ != nil {
				is, isNot = e.satisfies(r.typ, s.Name)
			}
		}
		if is {
			got = join(got, v)
		}
		canBe, canFail = canBe || is, canFail || isNot
	}
	switch {
	case len(x.refs) == 0 && !x.isNil():
		got, canBe, canFail = x, true, true // unknown, or the unboxed value of a type parameter
	case got == nil && x.has(open):
		got = derived(8, x)
	case got == nil:
		got = zero
	}
	return e.commaOK(s.Mode&ir.AssertOK != 0, got.with(x.flags&(open|inherited)), verdict(canBe, canFail, x.flags))
}

func (e *evaluator) commaOK(wanted bool, v, ok *value) *value {
	if wanted {
		return list(v, ok)
	}
	return v
}
