// Package report writes findings, with one writer for each format.
package report

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ignore"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/project"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/source"
)

// Report is the outcome of one run.
type Report struct {
	Findings []finding.Finding // in the order of finding.Compare
	Errors   []Error
	Rules    []*rule.Rule // those that ran

	Dir    string // where the reader stands: people and pipes get paths from here
	Root   string // of the repository: code hosts get paths from here
	Source source.Files
}

// Error is a reason why some code was not analysed.
type Error struct {
	Pos     ir.Pos // may be invalid
	Message string
}

// A Writer writes a report in one format.
type Writer func(io.Writer, *Report) error

// Formats holds the writers by name.
var Formats = map[string]Writer{
	"text":       writeText,
	"json":       writeJSON,
	"sarif":      writeSARIF,
	"rdjson":     writeRDJSON,
	"github":     writeGitHub,
	"gitlab":     writeGitLab,
	"checkstyle": writeCheckstyle,
}

// Path returns the shorter way to name a file for a reader in dir.
func Path(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil && len(rel) < len(file) {
		file = rel
	}
	return filepath.ToSlash(file)
}

// Describe returns an error as a compiler would print it.
func (r *Report) Describe(e Error) string {
	if !e.Pos.IsValid() {
		return e.Message
	}
	return r.place(e.Pos) + ": " + e.Message
}

func (r *Report) place(p ir.Pos) string {
	p.File = Path(r.Dir, p.File)
	return strings.TrimSuffix(p.String(), ":0")
}

// repoPath returns the path of a file from the root of the repository.
func (r *Report) repoPath(file string) string {
	if rel, err := filepath.Rel(r.Root, file); err == nil {
		file = rel
	}
	return filepath.ToSlash(file)
}

// headline is a finding's message, marked if the finding is not proven.
func headline(f finding.Finding) string {
	if f.Strict {
		return "likely: " + Printable(f.Message)
	}
	return Printable(f.Message)
}

// level picks a format's word for the weight of a finding.
func level(f finding.Finding, proven, strict string) string {
	if f.Strict {
		return strict
	}
	return proven
}

// shownRelated is how many of a finding's other places are named in prose.
const shownRelated = 3

// elsewhere returns the related places, one for each line that the evidence
// does not already name.
func elsewhere(f finding.Finding) []ir.Pos {
	var places []ir.Pos
	named := map[ir.Pos]bool{}
	for i, p := range ignore.Places(f) {
		line := ir.Pos{File: p.File, Line: p.Line}
		if i > len(f.Steps) && !named[line] {
			places = append(places, p)
		}
		named[line] = true
	}
	return places
}

// details returns the evidence and the advice as lines of plain text, with
// paths from dir.
func details(f finding.Finding, dir string) []string {
	short := func(p ir.Pos) string { return fmt.Sprintf("%s:%d", Path(dir, p.File), p.Line) }
	var lines []string
	for i, s := range f.Steps {
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, short(s.Pos), s.Text))
	}
	var others []string
	for _, p := range elsewhere(f) {
		others = append(others, short(p))
	}
	switch more := len(others) - shownRelated; {
	case more > 0:
		lines = append(lines, fmt.Sprintf("also at %s and %d more", strings.Join(others[:shownRelated], ", "), more))
	case len(others) > 0:
		lines = append(lines, "also at "+strings.Join(others, ", "))
	}
	if f.Advice != "" {
		lines = append(lines, "fix: "+f.Advice)
	}
	for i := range lines {
		lines[i] = Printable(lines[i])
	}
	return lines
}

// prose returns all that a finding says, for formats that have only a message.
func prose(f finding.Finding, dir string) string {
	return strings.Join(append([]string{headline(f)}, details(f, dir)...), "\n")
}

// Printable keeps text from the user's code on one line, and from steering a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// fingerprints returns a distinct key for each finding, which stays the same
// when lines move or the message is reworded.
func (r *Report) fingerprints() []string {
	var keys []string
	seen := map[string]int{}
	for _, f := range r.Findings {
		decl, code := r.Source.Get(f.Pos.File).Anchor(f.Pos.Line)
		key := strings.Join([]string{f.Rule, r.repoPath(f.Pos.File), decl, code}, "\x00")
		seen[key]++
		sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", key, seen[key]))
		keys = append(keys, fmt.Sprintf("%x", sum[:16]))
	}
	return keys
}

func ruleURL(name string) string {
	if name == ignore.Rule.Name {
		return project.DocsURL + "/adoption.md#ignore-a-finding"
	}
	return project.DocsURL + "/rules/" + name + ".md"
}

// object is a JSON object, for the small formats that others define.
type object = map[string]any

func encodeJSON(w io.Writer, v any) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}
