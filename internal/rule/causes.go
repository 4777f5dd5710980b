package rule

import (
	"cmp"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
)

// Causes knows the findings on different lines that one change would clear. It
// holds the first position of each cause.
type Causes map[any]ir.Pos

// Note sets the Cause of a finding: that of an earlier one with any of the same
// causes, which must be comparable.
func (c Causes) Note(f *finding.Finding, causes ...any) {
	for _, cause := range causes {
		f.Cause = cmp.Or(f.Cause, c[[2]any{cause, f.Strict}])
	}
	f.Cause = cmp.Or(f.Cause, f.Pos)
	c.Offer(f, causes...)
}

// Offer lets later findings with any of the causes join f, which has been noted.
func (c Causes) Offer(f *finding.Finding, causes ...any) {
	for _, cause := range causes {
		key := [2]any{cause, f.Strict}
		c[key] = cmp.Or(c[key], f.Cause)
	}
}

// A Layer identifies a retry, whichever call it is applied to.
type Layer struct {
	Library string
	At      ir.Pos // the user's loop, or where the library's client was built
}

// LayerOf returns the identity of a layer on a path.
func LayerOf(p *callpath.Path, r *callpath.Retry) Layer {
	if pkg, _ := ir.Split(p.Client.Type); (r.Builtin || pkg == r.Library && pkg != "") && p.Client.Pos.IsValid() {
		return Layer{r.Library, p.Client.Pos}
	}
	return Layer{r.Library, r.Pos}
}
