package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/report"
)

// shownErrors keeps one broken import from burying the findings.
const shownErrors = 20

// sayErrors tells why some code was not analysed.
func (a *app) sayErrors(an *analysis) {
	r := report.Report{Dir: a.start}
	for i, e := range an.errors {
		if i == shownErrors {
			a.say("and %s", plural(len(an.errors)-i, "more error"))
			return
		}
		a.say("%s", r.Describe(e))
	}
}

// summarise closes a run with what was found, and what was left out.
func (a *app) summarise(an *analysis, out sifted) {
	packages := 0
	var spent []string
	for _, res := range an.results {
		packages += res.Packages
		spent = append(spent, res.Spent...)
	}
	for _, file := range an.skipped {
		a.say("skipped %s: it is a test, or not in this build (see -tests and -tags)", report.Path(a.start, file))
	}
	for _, e := range out.gone {
		a.say("gone from the baseline: %s in %s: %s", e.Rule, e.File, e.Code)
	}
	if len(out.gone) > 0 {
		a.say("run -write-baseline to drop what is gone")
	}
	if len(spent) > 0 {
		a.say("%s reached the limit on work, so findings under them may be missing: %s", plural(len(spent), "entry point"), someOf(spent))
	}

	scope := plural(packages, "package")
	if an.files != nil || an.skipped != nil {
		scope = plural(len(an.files), "file")
	}
	parts := []string{plural(len(out.shown), "finding") + " in " + scope}
	for _, hidden := range []struct {
		n   int
		why string
	}{
		{out.strict, "more with -strict"},
		{an.ignored, "ignored"},
		{out.accepted, "in the baseline"},
		{out.old, "outside the change"},
	} {
		if hidden.n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", hidden.n, hidden.why))
		}
	}
	summary := strings.Join(parts, ", ")
	switch {
	case len(an.errors) > 0 && packages == 0:
		summary = "nothing could be analysed"
	case len(an.errors) > 0:
		summary += "; some code could not be analysed"
	case len(out.shown) > 0:
		summary += fmt.Sprintf("; for help, run: reslint explain %s", out.shown[0].Rule)
	}
	a.say("%s", summary)
}

// someOf names the first few functions of a list.
func someOf(funcs []string) string {
	var names []string
	for _, name := range funcs {
		if short := ir.Short(name); !slices.Contains(names, short) {
			names = append(names, short)
		}
	}
	if shown := min(len(names), 3); shown < len(funcs) {
		names = append(names[:shown], "...")
	}
	return strings.Join(names, ", ")
}

func plural(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
