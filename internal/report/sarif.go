package report

import (
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/project"
	"github.com/reslint/reslint/internal/rule"
)

// object is a JSON object in a format that others define. The tests check
// these against their schemas.
type object = map[string]any

// sarifEscape keeps text from being read as a link or a placeholder.
var sarifEscape = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace

func writeSARIF(w io.Writer, r *Report) error {
	rules, results, notifications := []object{}, []object{}, []object{}
	for _, rl := range r.Rules {
		rules = append(rules, object{
			"id":               rl.Name,
			"shortDescription": object{"text": rl.Summary()},
			"fullDescription":  object{"text": rl.Summary()},
			"help":             object{"text": rl.Doc, "markdown": rl.Doc},
			"helpUri":          ruleURL(rl.Name),
			"properties":       object{"tags": []string{"reliability"}},
		})
	}
	for i, fingerprint := range r.fingerprints() {
		results = append(results, r.sarifResult(r.Findings[i], fingerprint))
	}
	for _, e := range r.Errors {
		n := object{"level": "error", "message": sarifMessage(e.Message)}
		if e.Pos.IsValid() {
			n["locations"] = []object{r.sarifLocation(e.Pos, "")}
		}
		notifications = append(notifications, n)
	}
	return encodeJSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": project.Name, "version": project.Version(), "informationUri": project.URL, "rules": rules}},
			"invocations": []object{{"executionSuccessful": len(r.Errors) == 0, "toolExecutionNotifications": notifications}},
			"columnKind":  "utf16CodeUnits",
			"results":     results,
		}},
	})
}

func (r *Report) sarifResult(f finding.Finding, fingerprint string) object {
	// GitHub shows a related location only if the message links to it.
	text := sarifEscape(headline(f))
	var related, flow []object
	link := func(p ir.Pos, label string) {
		l := r.sarifLocation(p, label)
		l["id"] = len(related) + 1
		related = append(related, l)
		if len(related) <= len(f.Steps)+shownRelated {
			text += fmt.Sprintf("\n[%s](%d)", sarifEscape(printable(label)), len(related))
		}
	}
	for _, s := range f.Steps {
		link(s.Pos, s.Text)
		flow = append(flow, object{"location": r.sarifLocation(s.Pos, s.Text)})
	}
	for _, p := range f.Related {
		link(p, fmt.Sprintf("also at %s:%d", r.repoPath(p.File), p.Line))
	}
	if more := len(f.Related) - shownRelated; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	if f.Advice != "" {
		text += "\nfix: " + sarifEscape(f.Advice)
	}

	result := object{
		"ruleId":    f.Rule,
		"ruleIndex": slices.IndexFunc(r.Rules, func(rl *rule.Rule) bool { return rl.Name == f.Rule }),
		"level":     level(f, "warning", "note"),
		"message":   object{"text": text},
		"locations": []object{r.sarifLocation(f.Pos, "")},
		// GitHub's upload fills in primaryLocationLineHash, and warns if ours differs.
		"partialFingerprints": object{project.Name + "/v1": fingerprint},
	}
	if related != nil {
		result["relatedLocations"] = related
	}
	if flow != nil {
		result["codeFlows"] = []object{{"threadFlows": []object{{"locations": flow}}}}
	}
	if f.Fix != nil {
		result["fixes"] = []object{r.sarifFix(f.Fix)}
	}
	return result
}

func (r *Report) sarifFix(fix *finding.Fix) object {
	var changes []object
	for _, edits := range byFile(fix) {
		file := r.Source.Get(edits[0].File)
		var replacements []object
		for _, e := range edits {
			start, end := file.Pos(e.Start), file.Pos(e.End)
			replacements = append(replacements, object{
				"deletedRegion": object{
					"startLine": start.Line, "startColumn": r.sarifColumn(start),
					"endLine": end.Line, "endColumn": r.sarifColumn(end),
				},
				"insertedContent": object{"text": e.Text},
			})
		}
		changes = append(changes, object{"artifactLocation": r.sarifArtifact(edits[0].File), "replacements": replacements})
	}
	return object{"description": sarifMessage(fix.Title), "artifactChanges": changes}
}

func (r *Report) sarifLocation(p ir.Pos, message string) object {
	l := object{"physicalLocation": object{
		"artifactLocation": r.sarifArtifact(p.File),
		"region":           object{"startLine": p.Line, "startColumn": r.sarifColumn(p)},
	}}
	if message != "" {
		l["message"] = sarifMessage(message)
	}
	return l
}

func (r *Report) sarifArtifact(file string) object {
	return object{"uri": (&url.URL{Path: r.repoPath(file)}).String(), "uriBaseId": "%SRCROOT%"}
}

func (r *Report) sarifColumn(p ir.Pos) int {
	return len(utf16.Encode([]rune(r.Source.Get(p.File).Before(p.Line, p.Col)))) + 1
}

func sarifMessage(text string) object { return object{"text": sarifEscape(text)} }

func ruleURL(name string) string { return project.DocsURL + "/rules/" + name + ".md" }
