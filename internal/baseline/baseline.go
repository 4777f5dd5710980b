// Package baseline records the findings that a project has accepted for now,
// so that only new ones fail a run.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/source"
)

const (
	version = 1
	maxSize = 32 // MiB
)

// Entry is one accepted finding. It holds no line number and no message, so it
// outlasts edits around it and rewording.
type Entry struct {
	File string `json:"file"` // from the folder of the baseline, with slashes
	Decl string `json:"decl"` // the function or variable around the line
	Rule string `json:"rule"`
	Code string `json:"code"`
}

// Baseline is the entries of one file. Equal findings have an entry each.
type Baseline struct {
	Path    string // absolute
	Entries []Entry

	source source.Files
}

// Load reads a baseline. path must be absolute.
func Load(path string) (*Baseline, error) {
	data, err := source.ReadDocument(path, maxSize)
	if err != nil {
		return nil, err
	}
	entries, err := parse(data)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: not a reslint baseline: %w", path, line, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: not a reslint baseline: %w", path, err)
	}
	return &Baseline{Path: path, Entries: entries}, nil
}

func parse(data []byte) ([]Entry, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, nil
	}
	var doc struct {
		Version  int     `json:"reslint-baseline"`
		Findings []Entry `json:"findings"`
	}
	err := json.Unmarshal(data, &doc)
	mismatch, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case doc.Version > version:
		return nil, fmt.Errorf("it has version %d and this reslint reads version %d", doc.Version, version)
	case mismatch != nil:
		return nil, fmt.Errorf("unexpected %s for %s", mismatch.Value, cmp.Or(mismatch.Field, "the whole file"))
	case err != nil:
		return nil, err
	case doc.Version != version:
		return nil, errors.New(`it has no "reslint-baseline" version`)
	}
	if i := slices.IndexFunc(doc.Findings, func(e Entry) bool { return e.File == "" || e.Rule == "" }); i >= 0 {
		return nil, fmt.Errorf("entry %d lacks its file or rule", i+1)
	}
	return doc.Findings, nil
}

// Match returns the findings that have no entry, and the entries that have no
// finding.
func (b *Baseline) Match(findings []finding.Finding) (fresh []finding.Finding, unmatched []Entry) {
	left := map[Entry]int{}
	for _, e := range b.Entries {
		left[e]++
	}
	// Proven findings go first, so that a hidden strict twin cannot take their entry.
	for _, strict := range []bool{false, true} {
		for _, f := range findings {
			if f.Strict != strict {
				continue
			}
			if e := b.entry(f); left[e] > 0 {
				left[e]--
			} else {
				fresh = append(fresh, f)
			}
		}
	}
	slices.SortFunc(fresh, finding.Compare)
	for _, e := range b.Entries {
		if left[e] > 0 {
			left[e]--
			unmatched = append(unmatched, e)
		}
	}
	return fresh, unmatched
}

// File returns the absolute path of an entry's file.
func (b *Baseline) File(e Entry) string {
	return filepath.Join(filepath.Dir(b.Path), filepath.FromSlash(e.File))
}

// Update adds entries for findings, removes those that are gone, and replaces
// the file in one step.
func (b *Baseline) Update(findings []finding.Finding, gone []Entry) error {
	drop := map[Entry]int{}
	for _, e := range gone {
		drop[e]++
	}
	b.Entries = slices.DeleteFunc(b.Entries, func(e Entry) bool {
		drop[e]--
		return drop[e] >= 0
	})
	for _, f := range findings {
		b.Entries = append(b.Entries, b.entry(f))
	}
	slices.SortFunc(b.Entries, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Decl, y.Decl), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Code, y.Code))
	})
	target, _ := filepath.EvalSymlinks(b.Path)
	return maybe.WriteFile(cmp.Or(target, b.Path), format(b.Entries), 0o644)
}

// format gives each entry one line, which keeps diffs and merges small.
func format(entries []Entry) []byte {
	var lines []string
	for _, e := range entries {
		var line strings.Builder
		enc := json.NewEncoder(&line)
		enc.SetEscapeHTML(false)
		_ = enc.Encode(e) // strings always encode
		lines = append(lines, "\n    "+strings.TrimSpace(line.String()))
	}
	return fmt.Appendf(nil, "{\n  \"reslint-baseline\": %d,\n  \"findings\": [%s\n  ]\n}\n", version, strings.Join(lines, ","))
}

func (b *Baseline) entry(f finding.Finding) Entry {
	file, err := filepath.Rel(filepath.Dir(b.Path), f.Pos.File)
	if err != nil {
		file = f.Pos.File
	}
	decl, code := b.source.Get(f.Pos.File).Anchor(f.Pos.Line)
	return Entry{filepath.ToSlash(file), decl, f.Rule, code}
}
