package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// wildcard is the name of a model's function or method that stands for all
// those that the model does not declare.
const wildcard = "ANY"

// missing calls a function that has no code.
func (e *evaluator) missing(fn *function, c call) *value {
	owner, _, isMethod := strings.Cut(fn.local, ".")
	if isMethod && fn.pkg.code != nil && !fn.pkg.model && c.site.Op == ir.Call && len(c.args) > 0 {
		t := e.typeNamed(fn.pkg.path + ":" + owner)
		if c.kindOf(0) == ir.Pointer {
			t = e.typeNamed("*" + t.name)
		}
		if len(e.member(t, fn.short()).via) > 0 {
			return e.callOn(t, fn.short(), c)
		}
	}
	if isMethod && len(c.args) > 0 {
		// The object may be of a model's type that stands for several real ones.
		if t := e.modelType(c.args[0].unbox()); t != nil {
			if exact := e.function(t.name + "." + fn.short()); exact != fn && e.link(exact) {
				return e.callStatic(exact, c.on(c.args[0].unbox()))
			}
			if any := e.function(t.name + "." + wildcard); e.link(any) {
				return e.callWildcard(any, fn, c)
			}
		}
	}
	if fn.pkg.model {
		for _, name := range []string{owner + "." + wildcard, wildcard} {
			if any := e.function(fn.pkg.path + ":" + name); e.link(any) {
				return e.callWildcard(any, fn, c)
			}
		}
	} else if isMethod && e.looksRemote(fn, c) {
		return e.callWire("unread", fn, c)
	}
	return e.opaque(fn, c)
}

func (e *evaluator) modelType(v *value) *typeInfo {
	if len(v.refs) > 0 && v.refs[0].obj != nil {
		v = e.at(v.refs[0])
	}
	if v.typ.isModel() {
		return v.typ
	}
	return nil
}

// callWildcard passes a model.Op that describes the real call.
func (e *evaluator) callWildcard(any, fn *function, c call) *value {
	args, ctx := c.args, zero
	var front []*value
	if any.code.Flags&ir.IsMethod != 0 {
		recv := args[0].unbox()
		if recv.atoms&isStruct != 0 {
			recv = e.temporary(recv)
		}
		front = []*value{recv}
	}
	for i, arg := range args {
		if c.kindOf(i) == ir.Context && ctx == zero {
			ctx = arg
		}
	}
	owner, _, isMethod := strings.Cut(fn.local, ".")
	if isMethod {
		args = args[1:]
	} else {
		owner = ""
	}
	_, results := c.kinds()
	op := &value{atoms: isStruct, fields: []field{
		{"Type", text(owner)}, {"Name", text(fn.short())}, {"Ctx", ctx}, {"Args", list(args...)},
		{"HasContext", boolean(ctx != zero)}, {"Fails", boolean(strings.Contains(results, string(rune(ir.Error))))},
		{"Last", c.arg(max(len(c.args)-1, 0))},
	}}
	if e.top.depth >= deepestStack {
		return e.results(c, unknown, hidden)
	}
	any.custom = fn.custom
	return e.invoke(any, call{site: c.site, args: append(front, op), mode: c.mode}, true)
}

// fit turns a wildcard's (value, error) into the results of the real function.
// The value goes to the first result, if that can hold an object.
func (e *evaluator) fit(f *frame, v *value) *value {
	_, results, _ := strings.Cut(f.parent.site.Sig, ir.SigSplit)
	op := f.regs[len(f.fn.code.Params)-1]
	helper := f.effects&callsRemote == 0 && op.field("Type").template() == ""
	vals := make([]*value, len(results))
	for i := range vals {
		switch kind, given := ir.Kind(results[i]), v.elem(0); {
		case kind == ir.Error:
			vals[i] = v.elem(1)
		case i > 0 || given.isNil() || kind < ir.Function || kind > ir.Struct:
			vals[i] = e.fresh1().with(hidden)
			if helper { // it builds part of a request, the same on each attempt
				vals[i] = derived(25, op.field("Name"), op.field("Args")).with(hidden)
			} else if e.trial != nil {
				vals[i].flags |= reply
			}
		case kind == ir.Interface:
			vals[i] = given
		case kind == ir.Struct && len(given.unbox().refs) > 0:
			vals[i] = e.load1(given.unbox())
		default:
			vals[i] = given.unbox()
		}
	}
	return tuple(vals)
}

func tuple(vals []*value) *value {
	if len(vals) == 1 {
		return vals[0]
	}
	return list(vals...)
}

// fresh1 returns an unknown value that equals no other.
func (e *evaluator) fresh1() *value {
	e.objects++
	return &value{flags: open, id: mix(17, uint64(e.objects))}
}

// looksRemote reports whether a method of a network library that was not read
// is a call to its server: it takes a context and can fail.
func (e *evaluator) looksRemote(fn *function, c call) bool {
	args, results := c.kinds()
	return fn.pkg.dep.Network && fn.pkg.nature == catalog.Unknown &&
		strings.Contains(args, string(rune(ir.Context))) && strings.HasSuffix(results, string(rune(ir.Error))) &&
		!strings.Contains(args, string(rune(ir.Function))) && !catalog.IsLifecycle(fn.short())
}

// mayBeRetried reports whether a call of an unknown func is one that can fail,
// in a loop of the user's. It is replayed, though it may be local work.
func (e *evaluator) mayBeRetried(c call) bool {
	args, results := c.kinds()
	if e.trial != nil {
		return e.trial.op.is("MaybeLocal") && e.trial.stack[len(e.trial.stack)-1].ownFrame().site == c.site
	}
	return e.top.fn.own && e.top.site == c.site && strings.HasSuffix(results, string(rune(ir.Error))) &&
		!strings.ContainsAny(args, string([]byte{byte(ir.Error), byte(ir.Duration)})) && e.top.lap(c.site.block) != nil && e.mayRepeat(e.top)
}

// callWire calls one of the wildcards for code that is out of sight.
func (e *evaluator) callWire(name string, fn *function, c call) *value {
	any := e.function(wirePath + ":" + name)
	e.link(any)
	return e.callWildcard(any, fn, c)
}

// opaque calls code that we know nothing of but the nature of its package.
func (e *evaluator) opaque(fn *function, c call) *value {
	name, nature := fn.short(), fn.pkg.nature
	if catalog.NeverReturns(name) {
		return e.stop()
	}
	from := e.madeFrom(fn, c)
	if args, results := c.kinds(); nature != catalog.Unknown && len(args) == len(c.args) && strings.HasPrefix(results, string(rune(ir.Context))) {
		// Tracers and loggers only add values to a context.
		if i := strings.IndexByte(args, byte(ir.Context)); i >= 0 {
			if len(results) == 1 {
				return c.args[i]
			}
			return setElement(e.results(c, from, hidden), 0, c.args[i])
		}
	}
	switch nature {
	case catalog.Pure:
		return e.results(c, from, 0)
	case catalog.Random:
		if catalog.OnlyConverts(name) && len(c.args) > 0 && c.kindOf(0) != ir.Int {
			return e.results(c, from, 0)
		}
		return e.results(c, e.chance(c), 0)
	}
	for i, arg := range c.args {
		switch kind := c.kindOf(i); {
		case kind == ir.Error && len(arg.refs) > 0 && e.trial != nil && strings.HasSuffix(c.site.Sig, ir.SigSplit+string(rune(ir.Error))):
			return e.wrapError(from.with(reply), arg) // most such functions wrap
		case kind == ir.Duration && nature == catalog.Unknown:
			e.st.gap.paced = true
		case kind != ir.Context && kind != ir.Error && (len(arg.refs) > 0 || len(arg.fields) > 0):
			e.escape(arg, c, from.flags&reply)
		}
	}
	if nature == catalog.Unknown && (catalog.Blocks(name) || fn == e.someFunc && len(c.args) == 0) {
		e.gate(unknown)
		e.st.gap.paced = true
	}
	if nature == catalog.Settings {
		if key := slices.IndexFunc(c.args, func(v *value) bool { return v.atoms == isText }); key >= 0 {
			from.text = render(c.args[key].text)
		}
		return e.results(c, e.supplied(from), setup)
	}
	if nature == catalog.Unknown && from.has(reply) && e.trial.failing() {
		return e.results(c, from, hidden|reply) // it may turn a status into an error
	}
	return e.results(c, from, hidden)
}

// madeFrom returns an unknown value that depends on all the arguments.
func (e *evaluator) madeFrom(fn *function, c call) *value {
	v := derived(fn.hash, c.args...)
	for i, arg := range c.args {
		if e.trial != nil && (len(arg.refs) > 0 || len(arg.fields) > 0) && c.kindOf(i) != ir.Context {
			v.flags |= e.taint(arg)
			if c.kindOf(i) == ir.Error {
				v.flags |= reply
			}
		}
		if v.text == "" && fn.pkg.nature == catalog.Pure {
			v.text = arg.name()
		}
	}
	return v
}

// results returns the same unknown for each result of a call. A replay takes
// local work to succeed, unless extra says that the outcome decides it.
func (e *evaluator) results(c call, from *value, extra flags) *value {
	_, kinds := c.kinds()
	if len(kinds) == 0 {
		return zero
	}
	vals := make([]*value, len(kinds))
	for i := range vals {
		vals[i] = from.with(extra)
		if ir.Kind(kinds[i]) == ir.Error && e.trial != nil && extra&reply == 0 {
			vals[i] = zero
		}
	}
	return tuple(vals)
}

// chance returns what a source of randomness gives: up to its argument, where
// it has one, or else a fraction.
func (e *evaluator) chance(c call) *value {
	v := e.fresh1().with(random)
	v.origin, e.st.gap.drew = e.ownSite(), true
	_, results := c.kinds()
	if results == string(rune(ir.Float)) {
		v.atoms, v.hi, v.flags = isNumber, 1, random
	}
	for i, arg := range c.args {
		if _, hi, ok := arg.usual(); ok && c.kindOf(i).IsNumber() && len(results) == 1 && ir.Kind(results[0]).IsNumber() {
			v.atoms, v.hi, v.flags = isNumber, max(hi, 0), random|arg.flags&(open|overflow|server)
			v.origin = arg.origin
		}
		if c.kindOf(i) == ir.String && arg.atoms == 0 && arg.text == "" && arg.id != 0 { // a buffer to fill
			e.store(arg.without(open), "", v)
			arg.flags, arg.id = arg.flags|random, v.id
		}
	}
	return v
}

// escape notes that unseen code has been given a value: it may call the funcs
// in it, and set the exported fields behind its pointers, as decoders do.
func (e *evaluator) escape(v *value, c call, taint flags) {
	e.handOver(v, c)
	for _, part := range v.fields {
		if v.atoms&isList != 0 {
			e.loosen(part.val, taint)
		}
	}
	// A decoder's settings hold what it fills.
	if obj := v.object(); obj != nil && obj.typ != nil && !obj.typ.isOwn() && obj.typ.pkg != nil && obj.typ.pkg.nature == catalog.Local {
		for _, f := range e.read(obj).fields {
			if len(f.val.refs) == 1 && f.val.refs[0].typ != nil {
				e.loosen(f.val, taint)
			}
		}
	}
	e.loosen(v, taint)
}

func (e *evaluator) loosen(v *value, taint flags) {
	for _, r := range v.unbox().refs {
		if r.obj == nil {
			continue
		}
		r.obj.escaped = true
		content := e.at(r)
		if e.isReader(content) { // it may be rewound
			e.put(r.obj, e.extend(r.path, spentField, 0), zero)
		}
		if content.typ.isModel() || r.obj.typ == nil && r.path == nil && !r.obj.global {
			continue // libraries do not change the clients, requests and maps that they are lent
		}
		e.noteDecoders(r.obj)
		content = configurable(content).with(taint)
		if e.isPerItem(r.obj) {
			content = content.with(item)
		}
		e.top.wrote(r.obj, r.path)
		e.put(r.obj, r.path, content)
	}
}

// noteDecoders marks the running functions that were given an object in an interface, now that unseen code fills it.
func (e *evaluator) noteDecoders(obj *object) {
	for f := e.top; f != nil && obj.born < f.born && !obj.settled; f = f.parent {
		for i, p := range f.fn.code.Params {
			if p.Kind == ir.Interface && p.Type == "" && f.get(e, ir.Reg(i)).unbox().object() == obj {
				f.fn.fills = true
			}
		}
	}
}

// isPerItem reports whether a variable that unseen code fills in holds one
// record of many: it is made in a loop or for a request, not once like settings.
func (e *evaluator) isPerItem(obj *object) bool {
	own := e.top.ownFrame()
	if own == nil || obj.born < own.born || e.root == nil {
		return false
	}
	return e.root.entry.Route != "" && own.parent == nil || own.site != e.entrance && own.lap(own.site.block) != nil
}

func (e *evaluator) wrapError(message, cause *value) *value {
	t := e.typeNamed("*fmt:wrapError")
	content := &value{atoms: isStruct, typ: t.elem, fields: []field{{"msg", message}, {"err", cause}}}
	return e.box(t, e.temporary(content)).with((message.flags | cause.flags) & reply)
}
