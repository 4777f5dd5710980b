package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// primitives are the functions that the catalog's package model declares
// without a body. It has their documentation.
func primitives() map[string]native {
	return map[string]native{
		"Send":         alias(wirePath + ":Send"),
		"Do":           alias(wirePath + ":Do"),
		"Outcome":      send,
		"Limit":        limit,
		"Abandon":      abandon,
		"Enter":        enterBreaker,
		"Leave":        leaveBreaker,
		"Arm":          arm,
		"Encode":       describe,
		"SplitURL":     parseURL,
		"JoinURL":      joinURL,
		"Serve":        serve,
		"Answer":       answer,
		"Assign":       assign,
		"Before":       before,
		"Setting":      setting,
		"Sleep":        sleep,
		"JSON":         jsonAt,
		"Lists":        lists,
		"Opaque":       isOpaque,
		"SetsDeadline": setsDeadline,
		"Examine":      examine,
		"Lasting":      lasting,
		"Own":          isOwn,
		"Sure":         isSure,
		"As":           func(_ *evaluator, c call) *value { return c.arg(0).unbox() },
		"Known":        func(_ *evaluator, c call) *value { return boolean(!c.arg(0).unbox().blank()) },
		"Holds":        func(_ *evaluator, c call) *value { return boolean(c.arg(0).unbox().object() != nil) },
		"Package":      func(e *evaluator, _ call) *value { return text(e.top.fn.pkg.path) },
		"Replaying":    func(e *evaluator, _ call) *value { return boolean(e.trial != nil) },
		"Terse":        func(e *evaluator, _ call) *value { return boolean(e.terse) },
		"Unknown":      func(_ *evaluator, c call) *value { return derived(c.site.hash()).with(hidden) },
		"Reply":        func(e *evaluator, _ call) *value { return e.fresh1().with(hidden | e.replyFlag()) },
		"Told":         func(e *evaluator, c call) *value { return c.arg(0).with(e.replyFlag()) },
		"Asked":        func(_ *evaluator, c call) *value { return c.arg(0).with(server | reply) },
		"Mix":          func(_ *evaluator, c call) *value { return derived(20, c.arg(0).unbox(), c.arg(1).unbox()) },
		"Watch":        watch,
		"Gate":         func(e *evaluator, c call) *value { e.gate(c.arg(0)); return zero },
		"Escape":       func(e *evaluator, c call) *value { e.escape(c.arg(0).unbox(), c, e.replyFlag()); return zero },
	}
}

func alias(name string) native {
	return func(e *evaluator, c call) *value { return e.callStatic(e.function(name), c) }
}

// watch leaves out what a library looks at on the side, such as the level of its logger.
func watch(e *evaluator, _ call) *value {
	if f := e.top.outsideModels(); f != nil && (f.fn.pkg.own || e.onPath[f.fn]) {
		e.st.gap.ends |= callpath.ByOther
	}
	return zero
}

func examine(e *evaluator, _ call) *value {
	if e.trial != nil {
		e.trial.timeoutTested = true
	}
	return zero
}

func lasting(e *evaluator, c call) *value {
	obj := c.arg(0).unbox().object()
	for f := e.top; f != nil && obj != nil && f.born > obj.born; f = f.parent {
		if f.isGoroutine() || !f.fn.pkg.model && (!f.fn.own || f.lap(f.site.block) != nil) {
			return yes
		}
	}
	own := e.top.ownFrame()
	return boolean(obj == nil || obj.escaped || obj.settled || own == nil || own.lap(own.site.block) != nil || len(own.spawned) > 0 || own.fn.effects&waits != 0)
}

func isOwn(_ *evaluator, c call) *value {
	v := c.arg(0)
	if !v.notNil() || len(v.refs) != 1 || v.refs[0].typ == nil {
		return zero
	}
	obj := v.refs[0].val.object()
	return boolean(v.refs[0].typ.isOwn() || obj != nil && obj.settled && obj.made != nil && obj.made.fn.local == "init")
}

func isSure(_ *evaluator, c call) *value {
	v := c.arg(0).unbox()
	_, literal := v.literal()
	_, exact := v.exact()
	return boolean(literal || exact || v.atoms == isTrue && !v.has(open) || v.notNil() && len(v.refs) == 1)
}

func isOpaque(e *evaluator, c call) *value {
	v := c.arg(0)
	return boolean(v.has(open) || slices.ContainsFunc(v.refs, func(r ref) bool { return r.typ != nil && e.declaration(r.typ) == nil }))
}

func lists(e *evaluator, c call) *value {
	return boolean(slices.ContainsFunc(c.arg(0).refs, func(r ref) bool {
		if r.typ == nil {
			return false
		}
		unwrap := e.function(r.typ.base().name + ".Unwrap")
		return e.link(unwrap) && slices.Equal(unwrap.code.Results, []ir.Kind{ir.Slice})
	}))
}

// setsDeadline looks through a dial func for a deadline, a wrapper around the
// connection, or the name of a local socket.
func setsDeadline(e *evaluator, c call) *value {
	dial := c.arg(0).unbox()
	return boolean(dial.has(open) || slices.ContainsFunc(dial.refs, func(r ref) bool {
		fn := r.fn
		if fn != nil && fn.method != nil {
			fn = fn.method
		}
		if fn == nil || fn.pkg.path == "net" {
			return false
		}
		return !e.link(fn) || slices.Contains(fn.code.Consts, ir.Const{Kind: ir.ConstString, Text: "unix"}) ||
			hasInstr(fn.code, func(in ir.Instr) bool {
				return strings.HasSuffix(in.Name, "Deadline") || in.Op == ir.Box && e.hasMethod(e.typeNamed(in.Type), "Read")
			})
	}))
}

func joinURL(_ *evaluator, c call) *value {
	scheme, host, path, query := c.arg(0).template(), c.arg(1).template(), c.arg(2).template(), c.arg(3).template()
	if scheme != "" && isLiteral(scheme) {
		host = scheme + "://" + host
	}
	if query != "" {
		path += "?" + query
	}
	return compose(host+path, c.args...)
}

func (e *evaluator) replyFlag() flags {
	if e.trial != nil {
		return reply
	}
	return 0
}

// assign implements model.Assign, the heart of errors.As.
func assign(e *evaluator, c call) *value {
	target := c.arg(1)
	if len(target.refs) != 1 || target.refs[0].typ == nil || target.refs[0].typ.elem == nil {
		return derived(24, c.args...)
	}
	want := target.refs[0].typ.elem
	test := &site{Instr: &ir.Instr{Mode: ir.AssertOK}, typ: want}
	if methods, ok := strings.CutPrefix(want.name, "interface{"); ok {
		test.Mode, test.Name = ir.AssertOK|ir.AssertInterface, strings.TrimSuffix(methods, "}")
	} else if decl := e.declaration(want); decl != nil && decl.Interface && want.elem == nil {
		test.Mode |= ir.AssertInterface
		for _, m := range decl.Methods {
			test.Name += m.Name + ","
		}
	}
	got := e.assert(test, c.arg(0))
	if !got.elem(1).isNil() {
		e.store(target.refs[0].val, "", got.elem(0))
	}
	return got.elem(1)
}

// setting implements model.Setting: a value that a flag or variable can set.
func setting(e *evaluator, c call) *value {
	name, v := render(c.arg(0).template()), c.arg(1).with(open|preset).clone()
	switch {
	case v.blank() || v.atoms == isZero && c.kindOf(1) == ir.String:
		v = named(name)
	case v.atoms&isText == 0:
		v.text = name
	}
	return e.supplied(v)
}

// sleep implements model.Sleep.
func sleep(e *evaluator, c call) *value {
	s := e.scopeOf(c.arg(0))
	if e.trial != nil && e.trial.ended(s) {
		return e.contextError(s)
	}
	e.pause(e.stamp(c.arg(1), ir.Duration), s.cancels)
	if e.trial != nil && s.deadline() != nil {
		e.st.gap.ends |= callpath.ByTime
	}
	if e.trial != nil && c.arg(2) == yes {
		e.st.gap.fixed = true
	}
	return e.contextError(s)
}

// abandon implements model.Abandon: the calls made under it are bounded for
// their caller, but not cancelled.
func abandon(e *evaluator, c call) *value {
	e.top.abandons = c.arg(0)
	return zero
}
