package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// isAside reports whether a call is no part of the user's program: a library's
// own background work, or a helper for tests.
func (e *evaluator) isAside(own *frame) bool {
	if next := e.calleeOf(own).fn; own.fn.short() == "RoundTrip" && own.parent != nil && !next.pkg.own && next.pkg.path != "net/http" && next.short() != "RoundTrip" &&
		!catalog.IsRetryLibrary(next.pkg.path) {
		return true // a transport fetches a credential, which is cached
	}
	root := e.top.root().fn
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

// isIncidental reports whether a call may not be what the user asks a library for. It was
// told to start, run or log, or it makes the call for its own ends, or only if it is set up to.
func (e *evaluator) isIncidental(library *frame, protocol callpath.Protocol) bool {
	if library.fn.pkg.own || library.fn.pkg.model {
		return false
	}
	if caller := library.parent; caller.guessing && !e.typeAt(caller.site).isOwn() {
		return true
	}
	for f := e.top; f != library.parent; f = f.parent {
		if f.guessing || e.isOneKindOfSource(f) {
			return true
		}
	}
	sender := e.top.outsideModels()
	sent := e.calleeOf(sender).fn
	// A package that is given its client or transport only passes the request on.
	foreign := !sender.fn.pkg.own && catalog.Owner(sender.fn.pkg.path) != catalog.Owner(library.fn.pkg.path) && sent.code.Flags&ir.IsMethod == 0 && protocol != callpath.GRPC
	credential := catalog.RefreshesCredential(sent.local) && !catalog.IsAboutCredentials(library.fn.local)
	// A URL that we have not followed chooses between this and HTTP.
	optional := protocol == callpath.SSH && !catalog.IsAboutSSH(library.fn.name)
	return foreign || credential || optional || catalog.IsLifecycle(library.fn.short()) || catalog.IsLogger(library.fn.pkg.path)
}

// isOneKindOfSource reports whether a library's frame is where it is only if a text
// that we do not know has some form, such as that of a git URL and not of a local path.
func (e *evaluator) isOneKindOfSource(f *frame) bool {
	if f.fn.pkg.own || f.fn.pkg.model {
		return false
	}
	for test := range f.site.passed() {
		if test.Op == ir.Call && test.Kind == ir.Bool && f.get(e, test.Dst).has(open) && e.testsForm(f, test) {
			return true
		}
	}
	return false
}

// testsForm reports whether a call, or the predicate that it calls, matches a text against something other than a web address.
func (e *evaluator) testsForm(f *frame, test *site) bool {
	web := func(s string) bool { return strings.HasPrefix(strings.TrimPrefix(s, "^"), "http") }
	if catalog.MatchesText(test.Name) {
		return !slices.ContainsFunc(f.all(e, test.Args), func(v *value) bool { return web(v.template()) })
	}
	fn := e.callee(test)
	return !fn.pkg.model && e.link(fn) && len(fn.blocks) == 1 && hasInstr(fn.code, func(in ir.Instr) bool { return catalog.MatchesText(in.Name) }) &&
		!slices.ContainsFunc(fn.code.Consts, func(c ir.Const) bool { return web(c.Text) })
}
