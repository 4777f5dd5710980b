package report

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/project"
)

// maxSuggestion is the most lines that one suggestion replaces. All of them
// must lie in the pull request's diff, which a longer one seldom does.
const maxSuggestion = 40

// writeRDJSON writes reviewdog's format, whose messages are shown as Markdown.
func writeRDJSON(w io.Writer, r *Report) error {
	location := func(p ir.Pos) object {
		return object{"path": Path(r.Dir, p.File), "range": object{"start": object{"line": p.Line, "column": p.Col}}}
	}
	diagnostics := []object{}
	for _, f := range r.Findings {
		d := object{
			"location": location(f.Pos),
			"severity": level(f, "WARNING", "INFO"),
			"code":     object{"value": f.Rule, "url": ruleURL(f.Rule)},
		}
		var related []object
		for _, s := range f.Steps {
			related = append(related, object{"message": markdown(s.Text), "location": location(s.Pos)})
		}
		others := elsewhere(f)
		for _, p := range others[:min(len(others), shownRelated)] {
			related = append(related, object{"message": "the same fault", "location": location(p)})
		}
		if related != nil {
			d["related_locations"] = related
		}

		message := markdown(headline(f))
		if f.Advice != "" {
			message += "\n\nFix: " + markdown(f.Advice)
		}
		if f.Fix != nil {
			if s, ok := r.suggestion(f); ok {
				d["suggestions"] = []object{s}
			} else {
				message += "\n\n" + fenced("diff", r.diff(f.Fix))
			}
		}
		d["message"] = message
		diagnostics = append(diagnostics, d)
	}
	return encodeJSON(w, object{"source": object{"name": project.Name, "url": project.URL}, "diagnostics": diagnostics})
}

// suggestion merges a fix into one replacement of whole lines that starts on
// the finding's line, the only shape that both GitHub and GitLab apply rightly.
// A fix that does not fit gets none, as a part of it might not compile.
func (r *Report) suggestion(f finding.Finding) (object, bool) {
	files := byFile(f.Fix)
	if len(files) != 1 || files[0][0].File != f.Pos.File {
		return nil, false
	}
	edits, file := files[0], r.Source.Get(f.Pos.File)
	first, last := f.Pos.Line, file.Pos(edits[len(edits)-1].End).Line
	if edits[0].Start < file.Start(first) || last-first >= maxSuggestion || file.Start(last) == len(file.Text) {
		return nil, false
	}
	text := apply(file.Text, edits, file.Start(first), file.Start(last+1))
	return object{
		"range": object{"start": object{"line": first}, "end": object{"line": last}},
		"text":  strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"),
	}, true
}

func (r *Report) diff(fix *finding.Fix) string {
	var b strings.Builder
	for _, edits := range byFile(fix) {
		name, old := r.repoPath(edits[0].File), r.Source.Get(edits[0].File).Text
		b.WriteString(udiff.Unified("a/"+name, "b/"+name, old, apply(old, edits, 0, len(old))))
	}
	return b.String()
}

// byFile returns the edits of each file that a fix changes, in order.
func byFile(fix *finding.Fix) [][]finding.Edit {
	var files [][]finding.Edit
	for _, e := range slices.SortedStableFunc(slices.Values(fix.Edits), func(a, b finding.Edit) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Start-b.Start, a.End-b.End)
	}) {
		if len(files) == 0 || files[len(files)-1][0].File != e.File {
			files = append(files, nil)
		}
		files[len(files)-1] = append(files[len(files)-1], e)
	}
	return files
}

// apply returns text[from:to] after edits, which are in order and lie within it.
func apply(text string, edits []finding.Edit, from, to int) string {
	var b strings.Builder
	for _, e := range edits {
		b.WriteString(text[from:e.Start] + e.Text)
		from = e.End
	}
	return b.String() + text[from:to]
}

var markup = regexp.MustCompile("[\\\\`*_~\\[\\]<>&#$|]")

// markdown returns text that renders as itself, and mentions nobody.
func markdown(text string) string {
	return strings.ReplaceAll(markup.ReplaceAllString(Printable(text), `\$0`), "@", "@\u200b")
}

// fenced returns a code block that nothing in code can close.
func fenced(language, code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + language + "\n" + code + fence + "\n"
}
