// Package finding defines what rules report.
package finding

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// Finding is one fault, at the line to change.
type Finding struct {
	Rule    string
	Strict  bool // likely, but something out of sight could make it safe
	Pos     ir.Pos
	Message string   // what is wrong and what it costs: lower case, one line, no full stop
	Steps   []Step   // the evidence, in reading order
	Related []ir.Pos // the other places of the same fault, such as more calls on the client
	Advice  string   // what to do
	Fix     *Fix
	// Cause, if valid, is equal for the findings of a rule that one change would clear.
	Cause ir.Pos

	// Paths are the call paths that show the fault, the witness first, and
	// Retry is the witness's layer at fault, if any. Fixes read them; they are
	// not stored.
	Paths []*callpath.Path
	Retry *callpath.Retry
}

// Step is one piece of evidence.
type Step struct {
	Pos  ir.Pos
	Text string
}

// Fix is a change that removes a finding. Its edits apply together.
type Fix struct {
	Title string
	Edits []Edit
}

// Edit replaces the bytes of File from Start up to End.
type Edit struct {
	File       string
	Start, End int
	Text       string
}

// Compare gives findings their stable order.
func Compare(a, b Finding) int {
	return cmp.Or(a.Pos.Compare(b.Pos), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message))
}

// Gather makes one finding of those with one cause, at the first of them. It
// comes last, so that each can be ignored, accepted or fixed by itself.
func Gather(findings []Finding) (gathered []Finding) {
	type cause struct {
		rule   string
		strict bool
		at     ir.Pos
	}
	first, grown := map[cause]int{}, map[int]bool{}
	for _, f := range findings {
		key := cause{f.Rule, f.Strict, f.Cause}
		i, seen := first[key]
		if !seen || !f.Cause.IsValid() {
			first[key], gathered = len(gathered), append(gathered, f)
			continue
		}
		into := &gathered[i]
		into.Paths = slices.Concat(into.Paths, f.Paths)
		into.Related = slices.Concat(into.Related, f.Related, []ir.Pos{f.Pos})
		grown[i] = true
	}
	for i := range grown {
		gathered[i].TidyRelated()
	}
	return gathered
}

// TidyRelated sorts the related places, and leaves out those that add nothing.
func (f *Finding) TidyRelated() {
	f.Related = slices.DeleteFunc(f.Related, func(p ir.Pos) bool { return !p.IsValid() || p == f.Pos })
	slices.SortFunc(f.Related, ir.Pos.Compare)
	f.Related = slices.Compact(f.Related)
}
