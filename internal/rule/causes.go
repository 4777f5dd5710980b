package rule

import (
	"cmp"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
)

// Causes gathers the findings that one edit would clear, where they lie on
// different lines. It holds the first line of each cause.
type Causes map[any]ir.Pos

// Gather moves a finding to the first that has one of its causes, which must be
// comparable. Run then merges the two.
func (c Causes) Gather(f *finding.Finding, causes ...any) {
	for _, cause := range causes {
		if first := c[[2]any{cause, f.Strict}]; first.IsValid() {
			f.Pos, f.Related = first, append(f.Related, f.Pos)
			break
		}
	}
	for _, cause := range causes {
		key := [2]any{cause, f.Strict}
		c[key] = cmp.Or(c[key], f.Pos)
	}
}

// A Layer identifies a retry, whichever call it is applied to.
type Layer struct {
	Library string
	At      ir.Pos // the user's loop, or where the library's client was built
}

// LayerOf returns the identity of a layer on a path.
func LayerOf(p *callpath.Path, r *callpath.Retry) Layer {
	if r.Builtin && p.Client.Pos.IsValid() {
		return Layer{r.Library, p.Client.Pos}
	}
	return Layer{r.Library, r.Pos}
}
