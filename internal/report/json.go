package report

import (
	"io"

	"github.com/reslint/reslint/internal/ir"
)

// jsonVersion changes when a field is removed or changes its meaning.
const jsonVersion = 1

type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Errors   []jsonNote    `json:"errors"`
}

type jsonFinding struct {
	Rule   string `json:"rule"`
	Strict bool   `json:"strict"`
	jsonNote
	Steps       []jsonNote `json:"steps"`
	Related     []jsonNote `json:"related"`
	Advice      string     `json:"advice,omitempty"`
	Fix         *jsonFix   `json:"fix,omitempty"`
	Fingerprint string     `json:"fingerprint"`
}

type jsonNote struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message,omitempty"`
}

type jsonFix struct {
	Title string     `json:"title"`
	Edits []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

func writeJSON(w io.Writer, r *Report) error {
	note := func(p ir.Pos, message string) jsonNote { return jsonNote{Path(r.Dir, p.File), p.Line, p.Col, message} }
	out := jsonReport{jsonVersion, []jsonFinding{}, []jsonNote{}}
	fingerprints := r.fingerprints()
	for i, f := range r.Findings {
		j := jsonFinding{
			Rule: f.Rule, Strict: f.Strict, jsonNote: note(f.Pos, f.Message),
			Steps: []jsonNote{}, Related: []jsonNote{}, Advice: f.Advice, Fingerprint: fingerprints[i],
		}
		for _, s := range f.Steps {
			j.Steps = append(j.Steps, note(s.Pos, s.Text))
		}
		for _, p := range f.Related {
			j.Related = append(j.Related, note(p, ""))
		}
		if f.Fix != nil {
			j.Fix = &jsonFix{Title: f.Fix.Title}
			for _, e := range f.Fix.Edits {
				j.Fix.Edits = append(j.Fix.Edits, jsonEdit{Path(r.Dir, e.File), e.Start, e.End, e.Text})
			}
		}
		out.Findings = append(out.Findings, j)
	}
	for _, e := range r.Errors {
		out.Errors = append(out.Errors, note(e.Pos, e.Message))
	}
	return encodeJSON(w, out)
}
