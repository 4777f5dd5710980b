package eval

import (
	"slices"

	"github.com/reslint/reslint/internal/ir"
)

// A path leads from an object to a part of it. Paths are interned.
type path struct {
	parent *path
	name   string
	index  int    // with no name, of an array; -1 if unknown
	bit    uint64 // of its first field, in a Bloom filter
}

// within reports whether p leads through outer, as all do through nil.
func (p *path) within(outer *path) bool { return p == outer || p != nil && p.parent.within(outer) }

func (e *evaluator) extend(parent *path, name string, index int) *path {
	if parent == nil && name != "" { // the common case, and a faster map
		p := e.fieldPaths[name]
		if p == nil {
			p = &path{name: name, bit: fieldBit(name)}
			e.fieldPaths[name] = p
		}
		return p
	}
	key := path{parent: parent, name: name, index: index}
	if parent != nil {
		key.bit = parent.bit
	}
	p := e.paths[key]
	if p == nil {
		p = new(key)
		e.paths[key] = p
	}
	return p
}

func (e *evaluator) alloc(s *site) *value {
	t := e.typeAt(s)
	content := zero
	switch {
	case s.Kind == ir.Struct:
		content = t.empty
	case len(s.Args) > 0:
		n, _ := e.top.get(e, s.Args[0]).exact()
		if content = unknown; n <= mostElems {
			content = list(slices.Repeat([]*value{zero}, int(n))...)
		}
	}
	obj := e.newObject(s, t, content)
	if t.isModel() && e.trial == nil && (t.short == "Client" || t.short == "Transport") {
		for f := e.top.ownFrame(); f != nil; f = f.parent.ownFrame() {
			obj.trail = append(obj.trail, f.site)
		}
	}
	obj.perItem = e.trial == nil && s.Mode == 1 && s.Kind == ir.Struct && (t.isModel() || t.isOwn()) && (e.top.inOwnLoop() || e.root != nil && e.root.args != nil)
	switch {
	case s.Mode == 0 || s.Kind != ir.Struct:
	case t.isOwn() && e.trial == nil:
		e.noteInstance(obj)
	case t.isModel() && !s.fn.pkg.model:
		e.top.effects |= builds
	}
	return refTo(ref{obj: obj})
}

// address returns a pointer to a part of what ptr points to.
func (e *evaluator) address(s *site, ptr *value, index int) *value {
	if len(ptr.refs) == 0 && s.Name != "" {
		if ptr = e.standIn(s, ptr); len(ptr.refs) == 0 {
			return derived(hashString(s.Name), ptr).with(ptr.flags & setup)
		}
	}
	v := &value{flags: ptr.flags}
	for _, r := range ptr.refs {
		if r.obj != nil {
			v.refs = append(v.refs, ref{obj: r.obj, path: e.extend(r.path, s.Name, index)})
		}
	}
	if len(v.refs) == 0 {
		v.flags |= open
	}
	return v
}

// standIn returns, for an unknown pointer to one of the user's structs, a
// pointer to the constructions in sight. It is open: there may be others.
func (e *evaluator) standIn(s *site, ptr *value) *value {
	t := e.typeAt(s)
	if !t.isOwn() || ptr.has(reply|item) {
		return ptr
	}
	v := &value{flags: ptr.flags | open}
	for _, obj := range e.instancesOf(t) {
		v.refs = append(v.refs, ref{obj: obj})
	}
	if len(v.refs) == 0 {
		return ptr
	}
	return v
}

// at returns the content that a pointer refers to.
func (e *evaluator) at(r ref) *value {
	if r.path == nil {
		return e.read(r.obj)
	}
	v := e.at(ref{obj: r.obj, path: r.path.parent})
	if r.path.name == "" {
		return element(v, r.path.index)
	}
	return e.fieldOf(v, r.path.name, ir.Struct)
}

// fieldOf returns a field of a struct. A model declares few of the real fields:
// the others are unknown, or in an SDK's client its services, which all stand
// for the client itself.
func (e *evaluator) fieldOf(v *value, name string, kind ir.Kind) *value {
	if val := v.get(name); val != nil {
		return val
	}
	if !v.typ.isModel() || e.declares(v.typ, name) {
		return v.field(name)
	}
	if (kind == ir.Struct || kind == ir.Pointer || kind == ir.Interface) && e.hasMethod(v.typ, wildcard) {
		return v
	}
	return derived(hashString(name)).with(e.taint(v))
}

func (e *evaluator) load1(ptr *value) *value { return e.loadField(ptr, "", ir.Other) }

func (e *evaluator) loadField(ptr *value, name string, kind ir.Kind) *value {
	var v *value
	for _, r := range ptr.refs {
		if r.obj == nil {
			continue
		}
		part := e.at(r)
		if name != "" {
			whole := part
			if part = e.fieldOf(whole, name, kind); part == whole && part.typ != nil && kind != ir.Struct {
				part = ptr.only(r)
			}
		}
		if r.obj.settled && kind >= ir.Slice {
			part = part.with(setup)
		}
		v = join(v, part)
	}
	if v == nil {
		return derived(hashString(name), ptr).with(ptr.flags & setup)
	}
	if ptr.has(open) {
		v = doubtful(v)
	}
	return v.with(ptr.flags & (reply | item))
}

// doubtful returns what is read through a pointer that may lead elsewhere.
func doubtful(v *value) *value {
	if v.isNil() {
		return unknown
	}
	return v.with(open)
}

// loadAt runs a Load instruction.
func (e *evaluator) loadAt(s *site, ptr *value) *value {
	stoodIn := false
	if len(ptr.refs) == 0 && s.Name != "" && s.Kind != ir.String && s.Kind != ir.Bool && s.Kind != ir.Slice {
		ptr = e.standIn(s, ptr)
		// No other package can set a hidden field, so the constructions in sight are all.
		stoodIn = len(ptr.refs) > 0 && !isExported(s.Name) && !s.Kind.IsNumber()
		if stoodIn {
			ptr = ptr.without(open)
		}
	}
	v := e.loadField(ptr, s.Name, s.Kind)
	if len(ptr.refs) == 1 && ptr.refs[0].obj != nil && ptr.refs[0].obj.global && s.Name == "" {
		return e.fromGlobal(s, ptr, v)
	}
	return e.label(s, e.orLate(s, v))
}

func (e *evaluator) fromGlobal(s *site, ptr, v *value) *value {
	obj := ptr.refs[0].obj
	e.st.gap.attended = e.st.gap.attended || e.trial != nil && ptr.text == "os.Stdin"
	switch {
	case obj.base == foreign && s.Kind == ir.Error: // a sentinel, equal to itself alone
		obj.base = e.box(e.typeNamed("*errors:errorString"), refTo(ref{obj: &object{hash: obj.hash, base: unknown, settled: true}}))
		return obj.base
	case e.opts.Only != "" && !s.fn.pkg.main && obj.exported: // an importer may set it
		return doubtful(v)
	case s.fn.own && ptr.text == "http.DefaultClient" && v.origin == nil:
		v = v.clone()
		v.origin = s
	case v.blank() && v.text == "":
		v = v.clone()
		v.text, v.id = ptr.text, mix(v.id, obj.hash)
	}
	return v
}

// label names an open number or string after the field that it is read from.
func (e *evaluator) label(s *site, v *value) *value {
	if field := e.taggedField(s); field != nil {
		v = decoded(field, s.Kind, v)
	}
	if !v.has(open) || s.Name == "" || v.atoms&isText != 0 || !s.Kind.IsNumber() && s.Kind != ir.String {
		return v
	}
	if v.text == "" && !s.fn.pkg.model {
		v = v.clone()
		v.text = e.typeAt(s).short + "." + s.Name
	}
	return e.supplied(v)
}

// supplied gives a configured number the value that the user states for it.
func (e *evaluator) supplied(v *value) *value {
	if n, ok := e.opts.Values[v.name()]; ok {
		return &value{atoms: isNumber, lo: n, hi: n, text: v.text, flags: open | preset}
	}
	return v
}

// storeAt runs a Store instruction.
func (e *evaluator) storeAt(s *site, ptr, v *value) {
	if len(ptr.refs) == 0 && s.Name != "" && e.trial == nil {
		ptr = e.standIn(s, ptr)
	}
	if len(ptr.refs) == 1 && ptr.refs[0].path != nil && s.Name != "" && e.typeAt(s).isOwn() && e.at(ptr.refs[0]).isNil() {
		e.put(ptr.refs[0].obj, ptr.refs[0].path, s.typ.empty) // a struct within another gets its type with its first field
	}
	v = e.stored(v, s.Kind)
	e.noteLate(s, ptr, v)
	if e.trial != nil && s.Kind == ir.Slice && s.fn.own && e.onPath[ptr.object()] {
		e.st.gap.reordered = true
	}
	if e.trial != nil && s.Kind == ir.Int {
		e.noteCount(ptr, s.Name, v)
	}
	if e.trial != nil && e.top == e.trial.level && s.Kind == ir.String && s.Name != "" && e.top.lap(s.block) == nil && ptr.object() != nil && ptr.object().born < e.trial.born {
		e.st.gap.calledAt = s // what it asks for next is something else
	}
	e.store(ptr, s.Name, v)
}

// stored returns a value as it goes into a variable or a list.
func (e *evaluator) stored(v *value, kind ir.Kind) *value {
	if e.st.doubt.depth != 0 {
		v = v.with(reply)
	}
	return e.stamp(v, kind)
}

// stamp notes where the user's code chose a duration or an unsafe method, for the evidence.
func (e *evaluator) stamp(v *value, kind ir.Kind) *value {
	if v.origin != nil || kind != ir.Duration && (kind != ir.String || v.text != "POST" && v.text != "PATCH") {
		return v
	}
	if at := e.ownSite(); at != nil {
		v = v.clone()
		if v.origin = at; e.top.fn.own {
			v.flags |= chosen
		}
	}
	return v
}

func (e *evaluator) store(ptr *value, name string, v *value) {
	if len(ptr.refs) == 0 {
		e.markEscaped(v)
	}
	weak := len(ptr.refs) > 1
	for _, r := range ptr.refs {
		if r.obj == nil {
			continue
		}
		p := r.path
		if name != "" {
			p = e.extend(p, name, 0)
		}
		e.top.wrote(r.obj, p)
		if r.obj.borrowed && p == nil && e.trial == nil && e.top.fn.pkg.own {
			e.replaced = append(e.replaced, change{r.obj, v})
		}
		val := v
		if weak || ptr.has(open) && r.obj.settled {
			val = join(e.at(ref{obj: r.obj, path: p}), v)
		}
		e.put(r.obj, p, val)
	}
}

// put replaces a part of an object.
func (e *evaluator) put(obj *object, p *path, v *value) {
	if p == nil {
		e.write(obj, v)
		return
	}
	whole := e.at(ref{obj: obj, path: p.parent})
	if p.name != "" {
		e.put(obj, p.parent, whole.set(p.name, v))
	} else {
		e.put(obj, p.parent, setElement(whole, p.index, v))
	}
}

// temporary returns a pointer to a copy of v.
func (e *evaluator) temporary(v *value) *value {
	return refTo(ref{obj: e.newObject(e.top.site, v.typ, v)})
}

// visit calls f for each value that can be reached from v in so many steps,
// and does not go on where f returns false.
func (e *evaluator) visit(v *value, depth int, f func(*value) bool) {
	if v == nil || depth < 0 || !f(v) {
		return
	}
	for _, r := range v.refs {
		if r.obj != nil {
			e.visit(e.at(r), depth-1, f)
		} else {
			e.visit(r.val, depth, f)
		}
	}
	for _, part := range v.fields {
		e.visit(part.val, depth, f)
	}
}

// taint returns reply if, in a replay, anything in v depends on the outcome.
func (e *evaluator) taint(v *value) (found flags) {
	if e.trial != nil {
		e.visit(v, 1, func(part *value) bool {
			found |= part.flags & reply
			return found == 0
		})
	}
	return found
}
