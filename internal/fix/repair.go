package fix

import (
	"maps"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
)

// View is the analysis of a program, with or without edits.
type View struct {
	Findings []finding.Finding // with their paths
	Errors   []ir.Pos          // where it does not compile
	Packages []Package
	Options  Options
	Editable func(file string) bool
}

// Offer fills in the Fix of each finding that has one. Unlike Suggest's, its
// edits may be in any editable file.
func (v *View) Offer(findings []finding.Finding) {
	prog := v.program()
	for i := range findings {
		if findings[i].Fix == nil {
			findings[i].Fix = first(&findings[i], prog, v.Options)
		}
	}
}

func (v *View) program() *program { return &program{packages: v.Packages, editable: v.Editable} }

// Repair is a set of fixes that were shown to work together.
type Repair struct {
	Before, After map[string][]byte // the text of each file that they change
	Fixed         []finding.Finding // as first reported; Fix has only its title
}

// Repair fixes the findings that are wanted, in memory. It tries fixes in
// batches, and keeps one only if analyse shows that the program still compiles,
// that its finding is gone, and that no other has appeared.
func (v *View) Repair(wanted func(finding.Finding) bool, analyse func(overlay map[string][]byte) (*View, error)) (*Repair, error) {
	r := &repairer{Repair: Repair{Before: map[string][]byte{}, After: map[string][]byte{}}, view: v, analyse: analyse, refused: map[attempt]int{}}
	for i, f := range v.Findings {
		r.origins = append(r.origins, nil)
		if wanted(f) {
			r.origins[i] = &v.Findings[i]
		}
	}
	for {
		// A fix that failed gets another chance once others have changed the
		// code, or a second run would find more to do.
		batch := r.gather(false)
		if batch == nil {
			batch = r.gather(true)
		}
		if batch == nil {
			slices.SortFunc(r.Fixed, finding.Compare)
			return &r.Repair, nil
		}
		for len(batch) > 0 {
			var err error
			if batch, err = r.try(batch); err != nil {
				return nil, err
			}
		}
	}
}

type repairer struct {
	Repair
	analyse func(map[string][]byte) (*View, error)
	view    *View              // of the code as it is now
	origins []*finding.Finding // for each of the view's findings, its first report; nil if not wanted
	refused map[attempt]int    // how many findings had been fixed at the time
}

// attempt names one way to fix one finding.
type attempt struct {
	origin *finding.Finding
	fixer  int
}

// candidate is a change for one of the view's findings.
type candidate struct {
	*change
	index int
}

// gather returns fixes that can be applied together.
func (r *repairer) gather(again bool) (batch []candidate) {
	prog := r.view.program()
	for i, origin := range r.origins {
		if origin == nil {
			continue
		}
		for c := range prog.changes(&r.view.Findings[i], r.view.Options) {
			if when, refused := r.refused[attempt{origin, c.fixer}]; refused && (!again || when == len(r.Fixed)) {
				continue
			}
			if !slices.ContainsFunc(batch, func(other candidate) bool { return c.clashes(other.change) }) {
				batch = append(batch, candidate{c, i})
			}
			break
		}
	}
	return batch
}

// clashes reports whether two changes must be made one after the other.
func (c *change) clashes(other *change) bool {
	shared := func(a, b []string) bool {
		return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
	}
	return shared(c.claims, other.claims) || overlap(merged(candidate{change: c}, candidate{change: other}))
}

// merged returns the edits of some changes in order, each once.
func merged(batch ...candidate) (edits []finding.Edit) {
	for _, c := range batch {
		edits = union(edits, c.Edits)
	}
	return edits
}

// try keeps a batch if all of it works. Otherwise it returns the part that is still worth a try.
func (r *repairer) try(batch []candidate) (rest []candidate, err error) {
	overlay, texts := maps.Clone(r.After), map[string]*rewrite{}
	for _, c := range batch {
		for name, text := range c.texts {
			texts[name] = &rewrite{old: text}
		}
	}
	for _, e := range merged(batch...) {
		texts[e.File].edits = append(texts[e.File].edits, e)
	}
	for name, t := range texts {
		overlay[name] = []byte(t.result())
	}
	next, err := r.analyse(overlay)
	if err != nil {
		return nil, err
	}
	if len(next.Errors) > len(r.view.Errors) {
		return r.blame(batch, next.Errors), nil
	}
	sources := match(r.view.Findings, next.Findings, texts)
	rest = slices.Clone(batch)
	for i, source := range sources {
		if at := slices.IndexFunc(rest, func(c candidate) bool { return c.index == source }); at >= 0 {
			rest = r.dismiss(rest, rest[at:at+1])
		} else if source < 0 && len(rest) == len(batch) {
			rest = r.blame(rest, places(next.Findings[i]))
		}
	}
	if len(rest) == len(batch) {
		r.keep(batch, texts, overlay, next, sources)
		return nil, nil
	}
	return rest, nil
}

// blame dismisses from a batch what may have caused trouble at some places.
func (r *repairer) blame(batch []candidate, trouble []ir.Pos) []candidate {
	suspects := slices.DeleteFunc(slices.Clone(batch), func(c candidate) bool {
		return !slices.ContainsFunc(trouble, func(pos ir.Pos) bool { return c.texts[pos.File] != "" })
	})
	if len(suspects) == 0 {
		suspects = batch
	}
	return r.dismiss(batch, suspects)
}

// dismiss refuses a lone suspect. Of several, it leaves half for a later batch.
func (r *repairer) dismiss(batch, suspects []candidate) []candidate {
	if len(suspects) == 1 {
		r.refused[attempt{r.origins[suspects[0].index], suspects[0].fixer}] = len(r.Fixed)
	}
	return slices.DeleteFunc(slices.Clone(batch), func(c candidate) bool { return slices.Contains(suspects[len(suspects)/2:], c) })
}

func (r *repairer) keep(batch []candidate, texts map[string]*rewrite, overlay map[string][]byte, next *View, sources []int) {
	for name, t := range texts {
		if r.Before[name] == nil {
			r.Before[name] = []byte(t.old)
		}
	}
	for i, origin := range r.origins {
		if origin == nil || slices.Contains(sources, i) {
			continue
		}
		fixed := *origin
		fixed.Fix = &finding.Fix{Title: "gone with the fix of another finding"}
		if at := slices.IndexFunc(batch, func(c candidate) bool { return c.index == i }); at >= 0 {
			fixed.Fix.Title = batch[at].Title
		}
		r.Fixed = append(r.Fixed, fixed)
	}
	origins := make([]*finding.Finding, len(sources))
	for i, source := range sources {
		origins[i] = r.origins[source]
	}
	r.After, r.view, r.origins = overlay, next, origins
}

// places returns all the code that has a part in a finding.
func places(f finding.Finding) []ir.Pos {
	all := []ir.Pos{f.Pos}
	for _, step := range f.Steps {
		all = append(all, step.Pos)
	}
	for _, frame := range f.Paths[0].Stack {
		all = append(all, frame.Pos)
	}
	return all
}

// match returns, for each finding after some edits, the index of the same one
// before them, or -1 if it is new. An edit can move a finding within its file.
func match(before, after []finding.Finding, texts map[string]*rewrite) []int {
	sources := slices.Repeat([]int{-1}, len(after))
	for _, slack := range []int{0, nearby, 1 << 30} {
		for i, g := range after {
			for k, f := range before {
				if sources[i] >= 0 || f.Rule != g.Rule || f.Pos.File != g.Pos.File || slices.Contains(sources, k) {
					continue
				}
				if line := texts[f.Pos.File].line(f.Pos.Line); max(line-g.Pos.Line, g.Pos.Line-line) <= slack {
					sources[i] = k
				}
			}
		}
	}
	return sources
}

// nearby is how many lines a finding can shift within the text of one edit.
const nearby = 10

// rewrite is a file and the edits to it.
type rewrite struct {
	old   string
	edits []finding.Edit
}

// result returns the new text. A file that was formatted stays so, even where
// imports from several fixes meet.
func (t *rewrite) result() string {
	text := apply(t.old, t.edits)
	if tidy(t.old) == t.old {
		return tidy(text)
	}
	return text
}

// line returns where a line is after the edits.
func (t *rewrite) line(line int) int {
	moved := line
	if t != nil {
		for _, e := range t.edits {
			if strings.Count(t.old[:e.End], "\n") < line {
				moved += strings.Count(e.Text, "\n") - strings.Count(t.old[e.Start:e.End], "\n")
			}
		}
	}
	return moved
}
