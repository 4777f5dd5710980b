package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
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
		return outcomeValue(e.trial.sent(e, op))
	}
	own := e.top.ownFrame()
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
	p.Fanout = e.fanout()
	e.addDeclared(p)
	e.found = append(e.found, p)
	e.unbound = append(e.unbound, unbound{p, op.scope, layers})
	return unknown
}

func outcomeValue(o callpath.Outcome) *value { return number(float64(o)) }

// isAside reports whether a call is no part of the user's program: a library's
// own background work, or a helper for tests.
func (e *evaluator) isAside(own *frame) bool {
	if next := e.calleeOf(own).fn; own.fn.short() == "RoundTrip" && own.parent != nil && !next.pkg.own && next.pkg.path != "net/http" && next.short() != "RoundTrip" &&
		!catalog.IsRetryLibrary(next.pkg.path) {
		return true // a transport fetches a credential, which is cached
	}
	root := e.top.root().fn
	if !root.pkg.main && catalog.SupportsTests(root.pkg.path) && !strings.HasSuffix(root.code.File, "_test.go") {
		return true
	}
	for f := e.top; f != nil; f = f.parent {
		if f.depth > own.depth+1 && f.isGoroutine() && !f.parent.fn.pkg.model && f.parent.fn.code.Flags&ir.Joins == 0 {
			return true
		}
		takesT := func(p ir.Param) bool { return strings.HasPrefix(strings.TrimPrefix(p.Type, "*"), "testing:") }
		if (f.fn.pkg.suite || slices.ContainsFunc(f.fn.code.Params, takesT)) && !strings.HasSuffix(root.code.File, "_test.go") {
			return true
		}
	}
	return false
}

// fetchesCredential reports whether a library makes a call only to authorize
// another. It has the credential at hand nearly always, so a retry is not about this call.
func (e *evaluator) fetchesCredential(own *frame) bool {
	found := false
	for f := e.top; f != nil; f = f.parent {
		switch {
		case f.fn.pkg.own || f.fn.pkg.model:
		case catalog.RefreshesCredential(f.fn.local):
			found = true
		case found && f.fn.pkg.dep.Network && !catalog.IsRetryLibrary(f.fn.pkg.path) && f.parent != nil && f.parent.fn.own && !catalog.IsAboutCredentials(f.fn.local):
			return true
		}
		found = found && (!f.fn.own || f == own) // the user may hook into the library, once
	}
	return false
}

// isCovered reports whether a replay has shown this call to be a later attempt
// at one that is already recorded.
func (e *evaluator) isCovered(op *operation) bool {
	for f := e.top; f != nil; f = f.parent {
		if slices.Contains(f.covered, mix(f.site.hash(), op.id)) {
			return true
		}
	}
	return false
}

// isMoreOfTheSame reports whether one call of the user's into a library has
// already made a request like this one. Findings on both would be alike.
func (e *evaluator) isMoreOfTheSame(op *operation, own *frame) bool {
	library := e.calleeOf(own)
	like := mix(mix(op.spec.field("Protocol").identity(), op.spec.field("Method").identity()), uint64(op.client().Pos.Line)<<8|uint64(op.scope.safety()))
	if !op.is("Unsure") && !library.sure { // it tells more than those before it
		library.sure, library.requests = true, nil
	}
	// The first may only fetch a token, so a second with another target is let through.
	exact := mix(like, hashString(strings.Join(pieces(op.spec.field("Target").template()), "")))
	if !library.fn.pkg.model && (slices.Contains(library.requests, exact) || slices.Contains(library.requests, ^like)) {
		return true
	}
	if slices.Contains(library.requests, like) {
		like = ^like
	}
	library.requests = append(library.requests, like, exact)
	return false
}

func (e *evaluator) stack() []callpath.Frame {
	var stack []callpath.Frame
	for f := e.top; f != nil; f = f.parent {
		if !f.fn.pkg.model {
			stack = append(stack, callpath.Frame{Func: f.fn.name, Pos: f.site.pos(), Own: f.fn.own})
		}
	}
	slices.Reverse(stack)
	return stack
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
	// A library that falls back to a shared client, or makes one per call, is itself the client to change.
	library := e.calleeOf(own)
	if (!c.Client.Pos.IsValid() || c.Client.Pos == c.Site) && !library.fn.pkg.model && library.fn.code.Flags&ir.IsMethod != 0 && !library.fn.pkg.own {
		if recv := library.get(e, 0); recv.object() != nil && isConstructed(recv.object()) && c.Protocol == callpath.HTTP {
			c.Client = describeClient(recv, c.Client)
		}
	}
	c.Incidental = e.isIncidental(library)
	c.Stream = op.is("Stream") || e.looksLikeStream(op, c.Target)
	e.doubtOperation(&c)
	return c
}

// isConstructed reports whether the user's code builds an object, and does not get it from a method of another.
func isConstructed(obj *object) bool {
	if obj.made == nil {
		return false
	}
	_, name := ir.Split(obj.made.Name)
	return obj.made.Op != ir.CallMethod && !strings.Contains(name, ".")
}

// isIncidental reports whether a call is not what the user asks a library for: it
// was told to start or run, or it hands the work to a client of another party's.
func (e *evaluator) isIncidental(library *frame) bool {
	if library.fn.pkg.own || library.fn.pkg.model {
		return false
	}
	sender := e.top
	for sender.fn.pkg.model {
		sender = sender.parent
	}
	// A package that is given its client or transport only passes the request on.
	foreign := !sender.fn.pkg.own && catalog.Owner(sender.fn.pkg.path) != catalog.Owner(library.fn.pkg.path) && e.calleeOf(sender).fn.code.Flags&ir.IsMethod == 0
	return foreign || catalog.IsLifecycle(library.fn.short())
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

// calleeOf returns the frame that a frame on the stack has called.
func (e *evaluator) calleeOf(caller *frame) *frame {
	f := e.top
	for f.parent != caller {
		f = f.parent
	}
	return f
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
	c := callpath.Client{ID: obj.id, Pos: obj.made.pos()}
	for _, s := range obj.trail {
		c.Trail = append(c.Trail, s.pos())
	}
	if obj.typ != nil {
		c.Type = obj.typ.name
	}
	return c
}

func (e *evaluator) looksLikeStream(op *operation, target string) bool {
	if catalog.StreamTarget(target) {
		return true
	}
	for _, f := range e.entries(op.spec.field("Header")).fields {
		if catalog.StreamHeader(f.name[1:], element(f.val, 0).template()) {
			return true
		}
	}
	own := 0
	for f := e.top; f != nil && own < 2; f = f.parent {
		if args, _, _ := strings.Cut(f.site.Sig, ir.SigSplit); catalog.ConsumerFunc(f.site.Name) && len(args) > 2 &&
			(ir.Kind(args[len(args)-1]) == ir.Function || ir.Kind(args[len(args)-1]) == ir.Interface && f.fn.own) {
			return true // it hands each message to the handler that it is given
		}
		if catalog.StreamFunc(f.fn.local) || f.site.Op != ir.Alloc && catalog.StreamFunc(f.site.Name[strings.LastIndexByte(f.site.Name, ':')+1:]) {
			return true
		}
		if f.fn.own {
			own++
		}
	}
	return false
}

func (e *evaluator) describeContext(op *operation) callpath.Context {
	origin := op.scope.origin
	ctx := callpath.Context{Root: origin.root, Pos: origin.site.pos(), Implicit: origin.implicit}
	if origin.site != nil {
		ctx.Func = origin.site.fn.name
	}
	if origin.implicit { // the library at fault is the one that supplies the context
		ctx.Optional = origin.optional
		if origin.site != nil {
			args, _, _ := strings.Cut(origin.site.Sig, ir.SigSplit)
			ctx.Discarded = strings.ContainsRune(args, rune(ir.Context))
		}
	}
	if origin.root != callpath.Background || ctx.Discarded {
		return ctx
	}
	maker := e.top
	for maker != nil && maker.born > origin.born {
		maker = maker.parent
	}
	f, holder := e.holder(maker)
	if holder == nil || f.fn.watches() && !origin.implicit {
		return ctx
	}
	// Work is detached on purpose if it is deferred, or if nobody waits for it.
	for at := e.top; at != f; at = at.parent {
		spawner := at.parent.ownFrame()
		if at.mode == ir.Defer || at.isGoroutine() && (spawner.fn.code.Flags&ir.Joins == 0 || spawner.fn.watches()) {
			return ctx
		}
	}
	ctx.Dropped = holder
	return ctx
}

// holder returns the innermost function of the user's, from f outwards, that is
// given a context that can end.
func (e *evaluator) holder(f *frame) (*frame, *callpath.Holder) {
	for ; f != nil; f = f.parent {
		if !f.fn.own {
			continue
		}
		params := f.fn.code.Params
		for i, p := range params {
			request := catalog.CarriesContext(p.Type, params[max(i-1, 0)].Type)
			if !request && p.Kind != ir.Context {
				continue
			}
			if !request && !e.scopeOf(f.get(e, ir.Reg(i))).cancels {
				return nil, nil
			}
			return f, &callpath.Holder{Func: f.fn.name, Pos: f.fn.pos(), Call: f.site.pos(), Param: p.Name, Request: request, Used: p.Used}
		}
	}
	return nil, nil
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

// number describes a value for the rules.
func (v *value) number() callpath.Number {
	_, hi, ok := v.usual()
	n := callpath.Number{Known: ok, Configured: v.has(open) && !v.has(clock), Name: v.name(), Chosen: v.has(chosen)}
	if ok {
		n.Value = hi
	}
	return n
}
