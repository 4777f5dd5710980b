package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

func (e *evaluator) stack() []callpath.Frame {
	var stack []callpath.Frame
	for f := e.top; f != nil; f = f.parent {
		if !f.fn.pkg.model {
			stack = append(stack, callpath.Frame{Func: f.fn.name, Pos: f.site.pos(), Own: f.fn.own, Relays: f.relays()})
		}
	}
	slices.Reverse(stack)
	return stack
}

func (f *frame) relays() bool {
	name, _, _ := strings.Cut(f.fn.local, "$")
	return strings.HasSuffix(name, ".RoundTrip") || f.parent != nil && f.parent.fn.pkg.model && catalog.HasInterceptors(f.parent.fn.pkg.path)
}

func (e *evaluator) describeCall(op *operation, own *frame) callpath.Call {
	protocol, _ := op.spec.field("Protocol").literal()
	method := op.spec.field("Method").template()
	if !isLiteral(method) {
		method = ""
	}
	target := op.spec.field("Target").template()
	_, host, hasScheme := strings.Cut(target, "://")
	if !hasScheme {
		host = target
	}
	c := callpath.Call{
		Site: own.site.pos(), Func: own.fn.name, Callee: e.calleeName(own),
		Protocol: callpath.Protocol(protocol), Method: method, MethodPos: op.spec.field("Method").origin.pos(), Target: render(target),
		TargetFromData: strings.HasPrefix(host, holeStart+fromItem),
		Harmless:       op.is("Harmless") || e.isSafePost(target),
		MaybeLocal:     op.is("MaybeLocal"),
		Key:            op.key.Key, Client: op.client(),
	}
	if c.Key.Kind == callpath.NoKey && op.spec.field("Target").has(random) {
		c.Key.Kind = callpath.OperationID // as in the URL of an upload session
	}
	// A library that falls back to a shared client, or makes one per call, is itself the client to change.
	library := e.calleeOf(own)
	if (!c.Client.Pos.IsValid() || c.Client.Pos == c.Site) && !library.fn.pkg.model && library.fn.code.Flags&ir.IsMethod != 0 && !library.fn.pkg.own && c.Client.TakenIn == "" {
		if recv := library.get(e, 0); recv.object() != nil && isConstructed(recv.object()) && c.Protocol == callpath.HTTP {
			c.Client = describeClient(recv, c.Client)
		}
	}
	c.Incidental = e.isIncidental(library, c.Protocol)
	c.Stream = op.is("Stream") || e.looksLikeStream(op, c.Target, own)
	e.doubtOperation(&c)
	return c
}

// isConstructed reports whether the user's code builds an object, and does not get it from a method of another.
func isConstructed(obj *object) bool {
	if obj.made == nil {
		return false
	}
	_, name := ir.Split(obj.made.Name)
	variable := obj.made.Op == ir.Alloc && obj.made.Mode == 0
	return obj.made.Op != ir.CallMethod && !variable && !strings.Contains(name, ".")
}

// client returns the client to change: the outermost one that the user built.
func (op *operation) client() callpath.Client {
	client := describeClient(op.spec.field("Client").unbox(), callpath.Client{})
	for s := op.scope; s != nil; s = s.parent {
		if s.client != nil {
			client = describeClient(s.client, client)
		}
	}
	return client
}

func (e *evaluator) calleeName(own *frame) string {
	switch s := own.site; s.Op {
	case ir.Call:
		return s.Name
	case ir.CallMethod:
		return s.Type + "." + s.Name
	}
	return e.calleeOf(own).fn.name
}

func describeClient(v *value, inner callpath.Client) callpath.Client {
	obj := v.object()
	if obj == nil || len(v.refs) > 1 && !v.builtAlike() {
		return inner
	}
	if obj.made == nil && inner.ID != 0 {
		if v.origin != nil {
			inner.TakenIn = v.origin.fn.name
		}
		return inner
	}
	c := callpath.Client{ID: obj.id, Pos: obj.made.pos(), Transport: cmp.Or(inner.Transport, obj.made.pos()), Cached: obj.cached}
	if obj.made != nil {
		c.Func = obj.made.fn.name
	}
	for _, s := range obj.trail {
		c.Trail = append(c.Trail, s.pos())
	}
	if obj.typ != nil {
		c.Type = obj.typ.name
	}
	return c
}

// number describes a value for the rules.
func (v *value) number() callpath.Number {
	_, hi, ok := v.usual()
	n := callpath.Number{Known: ok, Configured: v.has(open) && !v.has(clock), Name: v.name(), Chosen: v.has(chosen)}
	if ok {
		n.Value = hi
	}
	return n
}
