package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// callMethod calls a method of an interface value.
func (e *evaluator) callMethod(iface *typeInfo, name string, c call) *value {
	recv := c.args[0]
	if iface.isOwn() {
		if e.top.effects |= dispatches; e.trial == nil {
			e.noteContexts(iface, name, c)
		}
	}
	if recv.atoms&isStruct != 0 && recv.typ != nil { // the value of a type parameter, or an SDK's service
		return e.callOn(recv.typ, name, c)
	}
	if len(recv.refs) == 0 {
		return e.callUnknown(iface, name, c)
	}
	refs := pinned(e, recv.refs, func(r ref) any { return e.target(r.typ, name) })
	n := len(refs)
	if recv.has(optional) {
		n++
	}
	if caller := e.top; !caller.fn.pkg.model && iface.pkg != nil && !iface.isModel() && !iface.isOwn() && !refs[0].typ.isOwn() && refs[0].typ != refs[len(refs)-1].typ {
		caller.guessing = true
		defer func() { caller.guessing = false }()
	}
	return e.either(n, func(i int) *value {
		if i == len(refs) {
			return e.results(c, zero, 0)
		}
		r := refs[i]
		one := recv.only(r)
		switch {
		case r.scope != nil && recv.has(open):
			return e.contextMethod(e.scopeOf(recv), name, c)
		case r.scope != nil:
			return e.contextMethod(r.scope, name, c)
		case r.typ != nil:
			kept := open | reply
			if r.typ.isOwn() { // whatever else the interface may hold, this one is as it was built
				kept = reply
			}
			return opened(e.callOn(r.typ, name, c.on(r.val.with(one.flags&kept))), one)
		case r.obj != nil && e.at(r).typ != nil:
			return e.callOn(e.typeNamed("*"+e.at(r).typ.name), name, c.on(one))
		}
		return e.callUnknown(iface, name, c)
	})
}

// callUnknown calls a method of an interface whose value is out of sight.
func (e *evaluator) callUnknown(iface *typeInfo, name string, c call) *value {
	if iface.name == "context:Context" {
		return e.contextMethod(e.anyScope, name, c)
	}
	var boxes []ref
	if iface.pkg != nil && c.args[0].has(open) {
		// A decorator is not known to wrap itself, and one that only passes the call on adds nothing.
		types := slices.DeleteFunc(slices.Clone(e.implementers(iface)), func(t *typeInfo) bool {
			return !e.link(e.target(t, name)) || e.top.runsMethodOf(t)
		})
		// A library that has an implementation of its own is not known to have been given the user's.
		if !e.top.fn.pkg.own && slices.ContainsFunc(types, func(t *typeInfo) bool { return !t.isOwn() }) {
			types = slices.DeleteFunc(types, (*typeInfo).isOwn)
		}
		if len(types) > 1 && !slices.ContainsFunc(types, func(t *typeInfo) bool { return e.target(t, name).mayMatter() }) {
			return e.results(c, e.madeFrom(e.target(types[0], name), c), hidden)
		}
		for _, t := range pinned(e, types, func(t *typeInfo) any { return e.target(t, name) }) {
			some := pinned(e, e.someOf(t), func(v *value) any { return v.object() })
			for _, v := range some[:min(len(some), 2, e.room(nil))] {
				boxes = append(boxes, ref{typ: t, val: v})
			}
		}
	}
	if len(boxes) == 0 {
		return e.callStatic(e.target(iface, name), c)
	}
	caller := e.top
	caller.guessing = boxes[0].typ != boxes[len(boxes)-1].typ
	defer func() { caller.guessing = false }()
	return e.either(len(boxes), func(i int) *value { return e.callOn(boxes[i].typ, name, c.on(boxes[i].val)) })
}

// pinned keeps a replay to the choices that the live stack made, if it made any of these.
func pinned[T any](e *evaluator, choices []T, key func(T) any) []T {
	if e.trial == nil || len(choices) < 2 {
		return choices
	}
	if live := slices.DeleteFunc(slices.Clone(choices), func(c T) bool { return !e.onPath[key(c)] }); len(live) > 0 {
		return live
	}
	return choices
}

func (f *frame) runsMethodOf(t *typeInfo) bool {
	for ; f != nil; f = f.parent {
		if f.fn.code.Flags&ir.IsMethod != 0 && strings.TrimLeft(f.fn.code.Params[0].Type, "*") == t.base().name {
			return true
		}
	}
	return false
}

// callOn calls a method on a value of a known type, through embedded fields if need be.
func (e *evaluator) callOn(t *typeInfo, name string, c call) *value {
	m, via := e.member(t, name).method, e.member(t, name).via
	if m == nil && !t.isModel() {
		if f := e.unreadEmbedded(t); f != nil {
			via = []ir.Field{*f}
		}
	}
	recv := c.args[0]
	if len(via) > 0 {
		inner := e.typeNamed(via[0].Embedded)
		decl := e.declaration(inner)
		isInterface := decl != nil && decl.Interface || inner.name == "error"
		switch at := (&site{Instr: &ir.Instr{Name: via[0].Name}, typ: t.base(), fn: c.site.fn}); {
		case t.elem == nil:
			recv = e.fieldOf(recv, via[0].Name, ir.Other)
		case inner.elem != nil || isInterface || decl == nil:
			recv = e.loadAt(at, recv)
		default:
			recv, inner = e.address(at, recv, 0), e.typeNamed("*"+inner.name)
		}
		if isInterface || len(recv.refs) > 0 && recv.refs[0].obj == nil && recv.refs[0].fn == nil {
			if e.hops > deepestEmbedding {
				return e.results(c, unknown, hidden)
			}
			e.hops++
			defer func() { e.hops-- }()
			return e.callMethod(inner, name, c.on(recv))
		}
		return e.callOn(inner, name, c.on(recv))
	}
	if m != nil && !m.Pointer && t.elem != nil {
		recv = e.load1(recv)
	}
	return e.callStatic(e.target(t, name), c.on(recv))
}

// methodValue binds a method of a type, or of an interface, to its receiver.
func (e *evaluator) methodValue(t *typeInfo, name string, recv *value) ref {
	key := t.name + "." + name + "-fm"
	fn := e.funcs[key]
	if fn == nil {
		method := e.function(t.base().name + "." + name)
		fn = &function{name: key, local: method.local, pkg: method.pkg, hash: hashString(key), method: method}
		fn.native = func(e *evaluator, c call) *value {
			c.args = append([]*value{c.captures}, c.args...)
			if decl := e.declaration(t); t.elem == nil && (decl == nil || decl.Interface) {
				return e.callMethod(t, name, c)
			}
			return e.callOn(t, name, c)
		}
		e.funcs[key] = fn
	}
	return ref{fn: fn, val: recv}
}

// ask calls a method that takes nothing and gives one result.
func (e *evaluator) ask(recv *value, name string) *value {
	before := e.fork(e.st)
	at := &site{Instr: &ir.Instr{Op: ir.CallMethod, Sig: ir.SigSplit + string(rune(ir.String))}, fn: e.top.fn}
	v := e.callMethod(e.typeNamed(""), name, call{site: at, args: []*value{recv}, mode: ir.Defer})
	e.st = before
	return v
}
