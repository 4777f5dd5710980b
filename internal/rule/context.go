package rule

import (
	"slices"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
)

// LosesContext reports whether a call could be given the context of a function
// that waits for it, and nothing suggests that it is detached on purpose.
func LosesContext(p *callpath.Path) bool {
	ctx, holder := p.Context, p.Context.Dropped
	switch {
	case holder == nil || p.Stream || ctx.Kept:
		return false
	case ctx.Implicit:
		return ctx.Optional && p.Protocol == callpath.HTTP
	}
	// A function that uses its context, yet sets a separate deadline, may mean to.
	apart := holder.Used && !holder.Request && !ctx.Stopgap && slices.ContainsFunc(p.Bounds, func(b callpath.Bound) bool { return b.Kind == callpath.Deadline })
	return !apart && p.Method != "DELETE" && !slices.ContainsFunc([]string{p.Callee, p.Func, ctx.Func}, catalog.LooksLikeCleanUp)
}
