package engine

import (
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
)

// A report is a diagnostic that is not yet tied to the syntax of one pass.
type report struct {
	rule    string
	pos     ir.Pos
	message string
	fix     *finding.Fix
}

// report words a finding that sits at a line of this package. The message holds
// the rule, which go vet does not print, and the evidence, since golangci-lint
// makes an issue of each piece of related information.
func (j *job) report(f finding.Finding, at ir.Pos) report {
	line := func(p ir.Pos) string { return fmt.Sprintf("%s:%d", j.home.short(p.File), p.Line) }
	text := f.Rule
	if f.Strict {
		text += " (likely)"
	}
	text += ": "
	if f.Pos != at {
		text += "at " + line(f.Pos) + ", "
	}
	text += f.Message

	var steps []string
	for _, s := range f.Steps {
		if line(s.Pos) != line(f.Pos) {
			steps = append(steps, line(s.Pos)+": "+s.Text)
		}
	}
	if steps != nil {
		text += " [" + strings.Join(steps, "; ") + "]"
	}
	return report{rule: f.Rule, pos: at, message: text}
}

func (r report) diagnostic(pass *analysis.Pass) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: tokenPos(pass.Fset, pass.Files, r.pos), Category: r.rule, Message: r.message}
	if r.fix != nil {
		tf := pass.Fset.File(d.Pos)
		fix := analysis.SuggestedFix{Message: r.fix.Title}
		for _, e := range r.fix.Edits {
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: tf.Pos(e.Start), End: tf.Pos(e.End), NewText: []byte(e.Text)})
		}
		d.SuggestedFixes = []analysis.SuggestedFix{fix}
	}
	return d
}
