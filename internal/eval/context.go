package eval

import (
	"slices"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// A scope is a context. Models add a client's own timeout to the chain as
// well, so that it holds every bound on a call in the order they nest.
type scope struct {
	parent   *scope
	root     callpath.Root
	origin   *scope // the start of the chain
	site     *site
	born     int
	implicit bool // a library made it, for want of one
	optional bool // and the user could have called a form that takes one

	limit  *value // a bound, if it is not zero
	kind   callpath.BoundKind
	client *value // whose bound it is

	cancels  bool // it or a parent can be cancelled
	key, val *value
}

func (e *evaluator) newScope(root callpath.Root) *scope {
	s := &scope{root: root, site: e.ownSite(), born: e.steps, cancels: root == callpath.UnknownRoot || root == callpath.Inbound}
	s.origin, s.implicit = s, e.top != nil && !e.top.fn.own
	switch f := e.top.outsideModels(); {
	case f == nil || f == e.top && f.fn.own:
	case f.fn.own:
		s.optional = e.calleeOf(f).fn.pkg.takesContexts()
	default:
		s.optional = f.parent != nil && f.parent.fn.own && f.fn.hasContextForm()
	}
	return s
}

func (e *evaluator) derive(parent *value) *scope {
	p := e.scopeOf(parent)
	e.top.effects |= builds
	return &scope{parent: p, root: p.root, origin: p.origin, site: e.ownSite(), born: e.steps, cancels: p.cancels}
}

func (s *scope) value() *value { return refTo(ref{scope: s}) }

func (s *scope) bounds() bool { return s.limit != nil && !s.limit.isZeroNumber() }

// deadline returns the innermost scope of the chain that has a deadline.
func (s *scope) deadline() *scope {
	for ; s != nil; s = s.parent {
		if s.bounds() && s.kind == callpath.Deadline {
			return s
		}
		if s.origin == s {
			break
		}
	}
	return nil
}

// scopeOf returns the context that a value holds. Of several it takes the
// safest, since we cannot tell what chose between them.
func (e *evaluator) scopeOf(v *value) *scope { return e.findScope(v, 3) }

func (e *evaluator) findScope(v *value, depth int) *scope {
	var best *scope
	if v.has(open) || len(v.refs) == 0 {
		best = e.anyScope
	}
	for _, r := range v.refs {
		s := r.scope
		if s == nil {
			s = e.anyScope
			if inner := r.val; r.typ != nil && depth > 0 { // a struct that embeds a context
				if len(inner.refs) > 0 {
					inner = e.load1(inner)
				}
				if ctx := inner.get("Context"); ctx != nil {
					s = e.findScope(ctx, depth-1)
				}
			}
		}
		if best == nil || s.safety() > best.safety() {
			best = s
		}
	}
	return best
}

func (s *scope) safety() int {
	n := 0
	for at := s; at != nil; at = at.parent {
		if at.bounds() {
			n += 8
		}
	}
	switch {
	case s.root == callpath.UnknownRoot:
		n += 4
	case s.root == callpath.Inbound:
		n += 2
	case s.cancels:
		n++
	}
	return n
}

func background(e *evaluator, _ call) *value {
	e.top.effects |= builds
	return e.newScope(callpath.Background).value()
}

func withoutCancel(e *evaluator, c call) *value {
	s := e.newScope(callpath.Detached)
	s.parent, s.implicit = e.scopeOf(c.arg(0)), false
	return s.value()
}

func withValue(e *evaluator, c call) *value {
	s := e.derive(c.arg(0))
	s.key, s.val = c.arg(1), c.arg(2)
	return s.value()
}

func withCancel(e *evaluator, c call) *value { return e.cancelable(e.derive(c.arg(0))) }

func withTimeout(e *evaluator, c call) *value {
	return e.withLimit(c.arg(0), e.stamp(c.arg(1), ir.Duration))
}

func withDeadline(e *evaluator, c call) *value {
	return e.withLimit(c.arg(0), subtract(c.arg(1), e.now()))
}

func (e *evaluator) withLimit(parent, limit *value) *value {
	s := e.derive(parent)
	s.limit = limit
	if limit.isZeroNumber() { // it ends at once, which is a bound all the same
		s.limit = number(1)
	}
	return e.cancelable(s)
}

func (e *evaluator) cancelable(s *scope) *value {
	s.cancels = true
	return list(s.value(), refTo(ref{fn: e.function("context:cancel"), val: s.value()}))
}

// cancel takes a call from a goroutine that has waited on a timer for a timeout.
func cancel(e *evaluator, c call) *value {
	for f := e.top; f != nil && c.captures != nil; f = f.parent {
		if f.timer != nil && f.inGoroutine() {
			for _, r := range c.captures.refs {
				if r.scope.limit == nil && r.scope.born < f.born {
					r.scope.limit = unknown // the goroutine may wait for more than this timer
				}
			}
		}
	}
	return zero
}

func (f *frame) inGoroutine() bool {
	return f != nil && (f.isGoroutine() || f.parent != nil && f.parent.fn.pkg.model && f.parent.inGoroutine())
}

// limit implements model.Limit.
func limit(e *evaluator, c call) *value {
	s := e.derive(c.arg(0))
	s.limit, s.kind, s.client = c.arg(1), callpath.ClientTimeout, c.arg(2).unbox()
	if _, hi, ok := s.limit.bounds(); ok && hi < 0 && !s.limit.has(open) {
		s.limit = zero
	}
	return s.value()
}

func (e *evaluator) contextMethod(s *scope, name string, c call) *value {
	switch name {
	case "Done":
		return s.value()
	case "Err":
		return e.contextError(s)
	case "Deadline":
		if s.deadline() == nil && s.root != callpath.UnknownRoot {
			return list(zero, zero)
		}
		return list(unknown, unknown)
	case "Value":
		for at := s; at != nil; at = at.parent {
			if at.key != nil {
				if same, differs := equal(at.key, c.arg(1), deepest); same && (!differs || at.key.identity() == c.arg(1).identity()) {
					return at.val
				}
			}
			if at.parent == nil && at.root == callpath.Background {
				return zero
			}
		}
	}
	return derived(18, c.args[1:]...)
}

func (e *evaluator) contextError(s *scope) *value {
	switch {
	case !s.cancels:
		return zero
	case e.trial == nil:
		return unknown
	case !e.trial.ended(s):
		e.st.gap.ends |= callpath.ByCancel
		return zero
	case e.trial.outcome == callpath.Expired:
		return e.load1(e.global("context:DeadlineExceeded"))
	}
	return e.load1(e.global("context:Canceled"))
}

// under reports whether s ends when outer does.
func (s *scope) under(outer *scope) bool {
	for ; s != outer; s = s.parent {
		if s.origin == s {
			return false
		}
	}
	return true
}

// hasContextForm reports whether a library's function has a twin that takes a context, or its requests can be given one.
func (fn *function) hasContextForm() bool {
	return slices.ContainsFunc([]string{"Context", "WithContext", "Ctx"}, func(suffix string) bool { return fn.pkg.funcs[fn.name+suffix] != nil }) ||
		fn.pkg.funcs[fn.pkg.path+":NewRequestWithContext"] != nil
}

// takesContexts reports whether a model shows any way to give its library a context.
func (p *pkg) takesContexts() bool {
	return slices.ContainsFunc(p.code.Funcs, func(fn *ir.Func) bool {
		name := ir.Base(fn.Name)
		return name == wildcard || isExported(name) && fn.Takes(ir.Context)
	})
}
