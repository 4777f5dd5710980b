package eval

import (
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// importersHidden reports whether code that is out of sight may import the
// package under evaluation. What that code decides is then left for it to judge.
func (e *evaluator) importersHidden() bool { return e.opts.Only != "" && !e.pkgs[e.opts.Only].main }

// applyAnyOption opens the fields that an unknown func may set in the structs
// that it is given. An importer can pass any option that their package offers,
// and so can the user's code to a library, if we have lost track of it.
func (e *evaluator) applyAnyOption(c call) {
	for _, arg := range c.args {
		obj := arg.object()
		if e.trial != nil || obj == nil || obj.typ == nil || e.declaration(obj.typ) == nil || obj.typ.isModel() {
			continue
		}
		if !obj.typ.isOwn() {
			e.replace(arg, optionWrites(obj.typ), 2, overridden)
		} else if e.importersHidden() {
			e.forget(arg, optionWrites(obj.typ), 2)
		}
	}
}

// overridden returns a setting whose default no longer counts: it may have been switched off.
func overridden(v *value) *value {
	if v.atoms&isNumber != 0 {
		return join(zero, unknown)
	}
	return doubtful(v)
}

// optionWrites returns the fields that are set by the func literals which take a pointer to t.
func optionWrites(t *typeInfo) (writes uint64) {
	if t.options != nil {
		return *t.options
	}
	t.options = &writes
	pointer := "*" + t.name
	for _, fn := range t.pkg.code.Funcs {
		if fn.Flags&ir.IsClosure == 0 || len(fn.Params) == 0 || fn.Params[0].Type != pointer {
			continue
		}
		for _, block := range fn.Blocks {
			for i := range block.Instrs {
				if in := &block.Instrs[i]; in.Op == ir.Store && in.Name != "" {
					writes |= fieldBit(in.Name)
				}
			}
		}
	}
	return writes
}

// doubtOperation marks a request whose whole path an importer may supply: that
// can show it to be safe to repeat.
func (e *evaluator) doubtOperation(c *callpath.Call) {
	if e.importersHidden() && c.Protocol == callpath.HTTP && c.Key.Kind == callpath.NoKey && pathIsOpen(c) {
		c.Key.Kind = callpath.HiddenKey
	}
}

// pathIsOpen reports whether a URL's path has nothing but unknown parts.
func pathIsOpen(c *callpath.Call) bool {
	for part := range strings.SplitSeq(c.URLPath(), "/") {
		if part != "" && !strings.HasPrefix(part, "{") {
			return false
		}
	}
	return strings.HasSuffix(c.Target, "}") || c.Target == ""
}

// judgedBelow reports whether the package under evaluation has no part in the
// current call: it is under a callback of an imported package, which has replayed it.
func (e *evaluator) judgedBelow() bool {
	for f := e.top; f != nil && e.opts.Only != ""; f = f.parent {
		if f.fn.pkg.path == e.opts.Only {
			return false
		}
	}
	return e.opts.Only != ""
}
