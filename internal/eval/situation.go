package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// A function that many lines call earns fuel from each of them. Once it has
// long stopped showing anything new, it runs only in a situation that it has not been in.
const (
	mostRepeated = 10_000 // steps since its last discovery
	dear         = 300    // steps; a cheaper run is not worth telling apart
)

// situation hashes what about a call can change the findings under it. It returns 0 if the call is to run in any case.
func (e *evaluator) situation(fn *function, c call) uint64 {
	if e.trial != nil || fn.cost < dear || fn.wasted < mostRepeated || fn.pkg.model || e.st.guards != nil || e.root == nil {
		return 0
	}
	if e.root.entry.GRPC || e.opts.Answers && e.root.entry.Route != "" {
		return 0 // each handler's answers are asked for
	}
	h := mix(mix(fn.hash, uint64(c.mode)), e.surroundings())
	if !fn.own { // a finding is placed at the user's last line
		h = mix(h, e.top.use())
	}
	for i, arg := range c.args {
		h = mix(h, e.outlook(arg, c.kindOf(i), 2))
	}
	if c.captures != nil {
		h = mix(h, e.outlook(c.captures, ir.Other, 2))
	}
	return h | 1
}

// surroundings hashes what is around the current call: retries, goroutines in loops, and a context that it may lose.
func (e *evaluator) surroundings() (h uint64) {
	spawned := false
	for f := e.top; f != nil; f = f.parent {
		if e.mayRepeat(f) || spawned && f.lap(f.site.block) != nil || f.abandons != nil || f.custom != nil {
			h = mix(h, f.use())
		}
		if f.mode != ir.Plain || f.runsOnce() {
			h, spawned = mix(h, uint64(f.mode)+1), spawned || f.isGoroutine()
		}
	}
	if f, holder := e.holder(e.top); holder != nil {
		for _, fact := range []bool{holder.Request, holder.Used, holder.Deadline, f.fn.watches()} {
			h = mix(h, boolean(fact).identity())
		}
	}
	return h
}

// outlook hashes what kind of thing a value is and where it was made, with its numbers, methods and paths.
func (e *evaluator) outlook(v *value, kind ir.Kind, depth int) uint64 {
	h := uint64(v.flags & (open | random))
	if v.atoms&isText != 0 && (isHTTPMethod(v.text) || strings.Contains(v.text, "/")) {
		h = mix(h, hashString(v.text))
	}
	if kind.IsNumber() || kind == ir.Bool {
		h = mix(mix(h, uint64(v.atoms)), uint64(v.hi))
	}
	for _, r := range v.refs {
		h = mix(h, e.outlookOfRef(r, depth))
	}
	for _, f := range v.fields {
		if nested := min(len(f.val.fields), 1); depth >= nested {
			h = mix(h, e.outlook(f.val, ir.Other, depth-nested))
		}
	}
	return h
}

func (e *evaluator) outlookOfRef(r ref, depth int) uint64 {
	var made *site
	var h uint64
	switch {
	case r.fn != nil:
		return r.fn.hash
	case r.typ != nil:
		return mix(hashString(r.typ.name), e.outlook(r.val, ir.Other, depth))
	case r.scope != nil:
		if h = uint64(r.scope.safety()); r.scope.root != callpath.Inbound {
			made = r.scope.origin.site
		}
	case r.obj.settled || depth == 0:
		h, made = r.obj.hash, r.obj.made
	default:
		h, made = mix(r.obj.hash, e.outlook(e.at(r), ir.Other, depth-1)), r.obj.made
	}
	if made != nil && (r.scope != nil || !made.fn.pkg.own || !r.obj.typ.isOwn()) {
		h = mix(h, made.hash())
	}
	return h
}

// passOverAgain stands in for a call in a situation that is known, and that gave a result before.
func (e *evaluator) passOverAgain(fn *function, c call, before *value) *value {
	if v := e.passOver(fn, c); before == unknown {
		return v
	}
	return before
}

// forAnyRoot returns a result if it means the same in another root, and otherwise unknown.
func (e *evaluator) forAnyRoot(v *value) *value {
	lasts := true
	e.visit(v, 0, func(part *value) bool {
		lasts = lasts && part.atoms&isText == 0 && !slices.ContainsFunc(part.refs, func(r ref) bool { return r.scope != nil || r.obj != nil && !r.obj.settled })
		return lasts
	})
	if !lasts {
		return unknown
	}
	return v
}
