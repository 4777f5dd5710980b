package baseline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
)

const code = `package p

var client = &http.Client{}

func (s *Store[K]) Load() {
	http.Get(url)
	http.Get(url)
}
`

const recorded = `{
  "reslint-baseline": 1,
  "findings": [
    {"file":"é p.go","decl":"Store[K].Load","rule":"r","code":"http.Get(url)"},
    {"file":"é p.go","decl":"Store[K].Load","rule":"r","code":"http.Get(url)"},
    {"file":"é p.go","decl":"client","rule":"r","code":"var client = &http.Client{}"}
  ]
}
`

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	file := filepath.Join(dir, name)
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

// findings saves src, and returns a finding for each line that uses http.
func findings(t *testing.T, dir, src string) (found []finding.Finding) {
	file := write(t, dir, "é p.go", src)
	for i, line := range strings.Split(src, "\n") {
		if strings.Contains(line, "http.") {
			found = append(found, finding.Finding{Rule: "r", Pos: ir.Pos{File: file, Line: i + 1, Col: 1}})
		}
	}
	return found
}

func load(t *testing.T, dir, text string) *Baseline {
	t.Helper()
	b, err := Load(write(t, dir, "known.json", text))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestUpdate(t *testing.T) {
	dir := t.TempDir()
	b := load(t, dir, "")
	if err := b.Update(findings(t, dir, code), nil); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(b.Path); string(got) != recorded {
		t.Errorf("got\n%s", got)
	}
	if err := b.Update(nil, []Entry{b.Entries[0]}); err != nil || len(b.Entries) != 2 {
		t.Errorf("after one twin is gone: %v, %v", b.Entries, err)
	}
}

func TestMatch(t *testing.T) {
	for name, test := range map[string]struct {
		old, new    string
		fresh, gone int
	}{
		"lines move":    {"package p\n", "package p\n\n// More.\nfunc f() {}\n", 0, 0},
		"crlf":          {"\n", "\r\n", 0, 0},
		"realigned":     {" = ", "    = ", 0, 0},
		"commented":     {"(url)", "(url) // later", 0, 0},
		"one more twin": {"Load() {", "Load() {\nhttp.Get(url)", 1, 0},
		"copied away":   {"package p\n", "package p\nfunc f() {\nhttp.Get(url)\n}\n", 1, 0},
		"mended":        {"&http.Client{}", "bounded()", 0, 1},
		"edited":        {"(url)", "(other)", 2, 2},
	} {
		dir := t.TempDir()
		fresh, gone := load(t, dir, recorded).Match(findings(t, dir, strings.ReplaceAll(code, test.old, test.new)))
		if len(fresh) != test.fresh || len(gone) != test.gone {
			t.Errorf("%s: fresh %v, gone %v", name, fresh, gone)
		}
	}
}

func TestStrictTwinLeavesTheEntry(t *testing.T) {
	dir := t.TempDir()
	found := findings(t, dir, strings.Replace(code, "Load() {", "Load() {\nhttp.Get(url)", 1))
	found[1].Strict = true
	if fresh, _ := load(t, dir, recorded).Match(found); len(fresh) != 1 || !fresh[0].Strict {
		t.Errorf("got %+v", fresh)
	}
}

func TestAsSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(recorded)
	want := load(t, t.TempDir(), recorded).Entries
	for _, text := range []string{"\uFEFF" + recorded, strings.ReplaceAll(recorded, "\n", "\r\n"), utf16} {
		if got := load(t, t.TempDir(), text).Entries; !slices.Equal(got, want) {
			t.Errorf("%.20q: got %v", text, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		`{"name": "some other file"}`: `no "reslint-baseline" version`,
		`[]`:                          "unexpected array for the whole file",
		`{"reslint-baseline": 2, "findings": {}}`:     "it has version 2",
		`{"reslint-baseline": 1, "findings": [{}]}`:   "entry 1 lacks its file or rule",
		"{\n\"findings\": [\n<<<<<<< HEAD\n":          "known.json:3: not a reslint baseline: invalid character '<'",
		strings.Repeat("[", 10_001):                   "exceeded max depth",
		recorded + strings.Repeat(" ", maxSize<<20+1): "larger than the limit of 32 MiB",
	} {
		if _, err := Load(write(t, t.TempDir(), "known.json", text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(recorded)
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := parse([]byte(text))
		if err != nil {
			return
		}
		if again, err := parse(format(entries)); err != nil || !slices.Equal(again, entries) {
			t.Fatalf("%v became %v, %v", entries, again, err)
		}
	})
}
