package report

import (
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode/utf16"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/project"
)

// sarifEscape keeps text from being read as a link or a placeholder.
var sarifEscape = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace

func writeSARIF(w io.Writer, r *Report) error {
	run := sarif.NewRunWithInformationURI(project.Name, project.URL).WithColumnKind("utf16CodeUnits")
	run.Tool.Driver.WithVersion(project.Version())
	for _, rl := range r.Rules {
		summary := sarif.NewMultiformatMessageString().WithText(rl.Summary())
		run.AddRule(rl.Name).WithShortDescription(summary).WithFullDescription(summary).WithHelpURI(ruleURL(rl.Name)).
			WithHelp(sarif.NewMultiformatMessageString().WithText(rl.Doc).WithMarkdown(rl.Doc))
	}
	for i, fingerprint := range r.fingerprints() {
		f := r.Findings[i]
		// GitHub's upload fills in primaryLocationLineHash, and warns if ours differs.
		run.Results = append(run.Results, r.sarifResult(f).WithRuleIndex(run.GetRuleIndex(f.Rule)).
			WithPartialFingerprints(map[string]string{project.Name + "/v1": fingerprint}))
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(r.Errors) == 0)
	for _, e := range r.Errors {
		n := sarif.NewNotification().WithLevel(sarif.LevelError).WithMessage(sarifMessage(e.Message))
		if e.Pos.IsValid() {
			n.AddLocation(r.sarifLocation(e.Pos))
		}
		invocation.AddToolExecutionNotification(n)
	}
	return encodeJSON(w, sarif.NewReport().AddRun(run.AddInvocation(invocation)))
}

func (r *Report) sarifResult(f finding.Finding) *sarif.Result {
	result := sarif.NewRuleResult(f.Rule).WithLevel(level(f, sarif.LevelWarning, sarif.LevelNote)).AddLocation(r.sarifLocation(f.Pos))

	// GitHub shows a related location only if the message links to it.
	text := sarifEscape(headline(f))
	relate := func(p ir.Pos, label string) {
		id := len(result.RelatedLocations) + 1
		result.AddRelatedLocation(r.sarifLocation(p).WithMessage(sarifMessage(label)).WithID(id))
		if id <= len(f.Steps)+shownRelated {
			text += fmt.Sprintf("\n[%s](%d)", sarifEscape(Printable(label)), id)
		}
	}
	flow := sarif.NewThreadFlow()
	for _, s := range f.Steps {
		relate(s.Pos, s.Text)
		flow.AddLocation(sarif.NewThreadFlowLocation().WithLocation(r.sarifLocation(s.Pos).WithMessage(sarifMessage(s.Text))))
	}
	others := elsewhere(f)
	for _, p := range others {
		relate(p, fmt.Sprintf("also at %s:%d", r.repoPath(p.File), p.Line))
	}
	if more := len(others) - shownRelated; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	if f.Advice != "" {
		text += "\nfix: " + sarifEscape(f.Advice)
	}

	if len(f.Steps) > 0 {
		result.AddCodeFlow(sarif.NewCodeFlow().AddThreadFlow(flow))
	}
	if f.Fix != nil {
		result.AddFixe(r.sarifFix(f.Fix))
	}
	return result.WithMessage(sarif.NewTextMessage(text))
}

func (r *Report) sarifFix(fix *finding.Fix) *sarif.Fix {
	out := sarif.NewFix().WithDescription(sarifMessage(fix.Title))
	for _, edits := range byFile(fix) {
		file := r.Source.Get(edits[0].File)
		change := sarif.NewArtifactChange().WithArtifactLocation(r.sarifArtifact(edits[0].File))
		for _, e := range edits {
			end := file.Pos(e.End)
			change.AddReplacement(sarif.NewReplacement().
				WithDeletedRegion(r.sarifRegion(file.Pos(e.Start)).WithEndLine(end.Line).WithEndColumn(r.sarifColumn(end))).
				WithInsertedContent(sarif.NewArtifactContent().WithText(e.Text)))
		}
		out.AddArtifactChange(change)
	}
	return out
}

func (r *Report) sarifLocation(p ir.Pos) *sarif.Location {
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(r.sarifArtifact(p.File)).WithRegion(r.sarifRegion(p)))
}

func (r *Report) sarifArtifact(file string) *sarif.ArtifactLocation {
	return sarif.NewSimpleArtifactLocation((&url.URL{Path: r.repoPath(file)}).String()).WithURIBaseID("%SRCROOT%")
}

func (r *Report) sarifRegion(start ir.Pos) *sarif.Region {
	return sarif.NewRegion().WithStartLine(start.Line).WithStartColumn(r.sarifColumn(start))
}

func (r *Report) sarifColumn(p ir.Pos) int {
	return len(utf16.Encode([]rune(r.Source.Get(p.File).Before(p.Line, p.Col)))) + 1
}

func sarifMessage(text string) *sarif.Message { return sarif.NewTextMessage(sarifEscape(text)) }
