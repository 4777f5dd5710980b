// Package rule defines a rule, and runs rules over call paths.
package rule

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/docs/rules"
	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
)

// Rule is a predicate on call paths, with its manual page.
type Rule struct {
	Name string
	// Doc is the page in Markdown: a heading, a one-sentence summary as the
	// first paragraph, then the rest.
	Doc string
	// Check reports a finding for each path that shows the fault. Run merges
	// those at one position.
	Check func(paths []*callpath.Path, report func(finding.Finding))

	spans, guesses bool
}

// New returns the rule of a name, with its page from docs/rules.
func New(name string, check func([]*callpath.Path, func(finding.Finding))) *Rule {
	page, err := rules.Pages.ReadFile(name + ".md")
	if err != nil {
		panic(err)
	}
	return &Rule{Name: name, Doc: strings.ReplaceAll(string(page), "\r\n", "\n"), Check: check}
}

// AcrossServices lets a rule also see the paths that pass through other services.
func (r *Rule) AcrossServices() *Rule {
	r.spans = true
	return r
}

// WithGuesses lets a rule also see the paths that are MaybeLocal.
func (r *Rule) WithGuesses() *Rule {
	r.guesses = true
	return r
}

// Summary returns the first paragraph of the rule's page, on one line.
func (r *Rule) Summary() string {
	paragraphs := strings.SplitN(r.Doc, "\n\n", 3)
	return strings.Join(strings.Fields(paragraphs[1]), " ")
}

// Run returns the findings of the rules, strict ones included: one for each
// position, in a stable order.
func Run(rules []*Rule, paths []*callpath.Path) []finding.Finding {
	var all []finding.Finding
	for _, r := range rules {
		seen := slices.DeleteFunc(slices.Clone(paths), func(p *callpath.Path) bool {
			return p.Hops != nil && !r.spans || p.MaybeLocal && !r.guesses
		})
		seenAt := map[ir.Pos]int{}
		r.Check(seen, func(f finding.Finding) {
			f.Rule = r.Name
			if !f.Pos.IsValid() {
				return // all of it is in code that the user did not write
			}
			if i, ok := seenAt[f.Pos]; ok {
				merge(&all[i], f)
				return
			}
			seenAt[f.Pos] = len(all)
			all = append(all, f)
		})
	}
	for i := range all {
		tidy(&all[i])
	}
	slices.SortFunc(all, finding.Compare)
	return all
}

// merge adds f to the finding at the same position. A proven finding lists
// proven paths only.
func merge(into *finding.Finding, f finding.Finding) {
	switch {
	case into.Strict && !f.Strict:
		*into = f
	case into.Strict == f.Strict:
		into.Paths = append(into.Paths, f.Paths...)
		into.Related = append(into.Related, f.Related...)
	}
}

func tidy(f *finding.Finding) {
	f.Steps = slices.DeleteFunc(f.Steps, func(s finding.Step) bool { return !s.Pos.IsValid() })
	f.TidyRelated()
}
