package eval

import (
	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// An operation is a remote call as a model describes it, in a model.Call.
type operation struct {
	spec  *value
	scope *scope
	id    uint64 // of method and target
	key   key
	spent *object // a body that had already been read
}

func (e *evaluator) operation(spec *value) *operation {
	op := &operation{spec: spec, scope: e.scopeOf(spec.field("Ctx"))}
	op.id = mix(spec.field("Method").identity(), spec.field("Target").identity())
	op.key = e.keyOf(spec)
	op.spent = e.drain(spec.field("Body"))
	return op
}

func (op *operation) is(flag string) bool {
	v := op.spec.field(flag)
	return v.atoms&isTrue != 0 || v.has(open)
}

// send implements model.Outcome. It returns the outcome: unknown, but in a replay.
func send(e *evaluator, c call) *value {
	e.top.effects |= callsRemote
	op := e.operation(c.arg(0))
	if e.trial != nil {
		return e.trial.value(e.trial.sent(e, op))
	}
	own := e.requester()
	if own == nil || e.isAside(own) || e.isCovered(op) || e.isMoreOfTheSame(op, own) {
		return unknown
	}
	p := &callpath.Path{Entry: e.root.entry, Stack: e.stack(), Call: e.describeCall(op, own)}
	p.Context = e.describeContext(op)
	if op.is("Unsure") {
		p.Unsure = "the client or its transport is out of sight"
	}
	var layers []int
	if !e.fetchesCredential(own) {
		layers = e.replayAll(op, p)
	}
	if p.MaybeLocal && len(p.Retries) == 0 {
		return unknown
	}
	p.Fanout = e.fanout(p.Protocol)
	e.addDeclared(p)
	e.noteKind(p)
	e.found = append(e.found, p)
	e.unbound = append(e.unbound, unbound{p, op.scope, layers})
	return unknown
}

// requester returns the user's frame that asks for the current call. One that only runs
// a library's func for that library, as a logger that times a section does, is not it.
func (e *evaluator) requester() *frame {
	own := e.top.ownFrame()
	if own == nil || own.site.Op != ir.CallValue || own.parent == nil || own.parent.ownFrame() == nil {
		return own
	}
	if callee := e.calleeOf(own).fn; !callee.pkg.own && !callee.pkg.model && callee.pkg == own.parent.fn.pkg && callee.code.Flags&ir.IsClosure != 0 {
		return own.parent.ownFrame()
	}
	return own
}

// value gives an outcome to the models.
func (t *trial) value(o callpath.Outcome) *value {
	if o == callpath.Status503 && t.gateway != 0 {
		return number(float64(t.gateway))
	}
	return number(float64(o))
}

// calleeOf returns the frame that a frame on the stack has called.
func (e *evaluator) calleeOf(caller *frame) *frame {
	f := e.top
	for f.parent != caller {
		f = f.parent
	}
	return f
}

// An unbound is a path whose bounds are read at the end of its root, as a
// timer that cancels its context may be set up after it.
type unbound struct {
	path   *callpath.Path
	scope  *scope
	starts []int // the step at which each retry layer began its first attempt
}

func (u unbound) finish() {
	var bounds []callpath.Bound
	for s := u.scope; s != nil; s = s.parent {
		if s.bounds() {
			b := callpath.Bound{Kind: s.kind, Limit: s.limit.number(), Pos: s.site.pos()}
			if s.kind != callpath.Deadline && s.limit.origin != nil {
				b.Pos = s.limit.origin.pos()
			}
			for _, start := range u.starts {
				if s.born < start {
					b.Within++
				}
			}
			bounds = append(bounds, b)
		}
		if s.origin == s {
			break
		}
	}
	u.path.Bounds = append(bounds, u.path.Bounds...)
}
