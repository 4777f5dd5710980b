package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const code = `package p

import "net/http"

func f() {
	name, c := "é😀", &http.Client{
		Jar: nil,
	}
	c.Get(name)
}
`

// markup in a message must come out as text in every format.
const odd = "GET \"/a_b*/[x](1)/{0}/<i>&@team\" 100%\n::error::\x1b[2J"

// sample saves src as a module in a folder of a repository, and returns a
// report on it that has one of everything.
func sample(t *testing.T, src string) *Report {
	root := t.TempDir()
	file := filepath.Join(root, "svc", "a, é.go")
	if err := os.Mkdir(filepath.Dir(file), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(src), 0o666); err != nil {
		t.Fatal(err)
	}
	r := &Report{Dir: filepath.Dir(file), Root: root, Rules: []*rule.Rule{
		{Name: "one", Doc: "# one\n\nThe first\nrule.\n\nMore.\n"}, {Name: "two", Doc: "# two\n\nThe second rule.\n"},
	}}
	at := func(text string) ir.Pos { return r.Source.Get(file).Pos(strings.Index(src, text)) }
	edit := func(old, text string) finding.Edit {
		return finding.Edit{File: file, Start: strings.Index(src, old), End: strings.Index(src, old) + len(old), Text: text}
	}
	r.Findings = []finding.Finding{{
		Rule: "two", Strict: true, Pos: at("name, c"), Message: odd, Steps: []finding.Step{{Pos: at("func"), Text: odd}},
	}, {
		Rule: "one", Pos: at("&http"), Message: "the client has no timeout", Advice: "set Timeout",
		Steps:   []finding.Step{{Pos: at("&http"), Text: "built here"}, {Pos: at("c.Get"), Text: "used here"}},
		Related: []ir.Pos{at("package"), at("import"), at("func"), at("Jar"), at("c.Get")},
		Fix:     &finding.Fix{Title: "Set a timeout", Edits: []finding.Edit{edit("nil,", "nil, Timeout: 1e9,"), edit("&http", "&http")}},
	}, {
		Rule: "one", Pos: at("c.Get"), Message: "its fix needs an import",
		Fix: &finding.Fix{Title: "Wait", Edits: []finding.Edit{edit("import", "import \"time\"\nimport"), edit("c.Get", "time.Sleep(1) /* ``` */; c.Get")}},
	}}
	r.Errors = []Error{{at("Jar"), "a type error"}, {Message: "a missing package"}}
	return r
}

func render(t *testing.T, format string, r *Report) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := Formats[format](&b, r); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestGolden(t *testing.T) {
	for format := range Formats {
		got, golden := render(t, format, sample(t, code)), filepath.Join("testdata", format+".golden")
		if *update {
			if err := os.WriteFile(golden, got, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(golden); !bytes.Equal(got, want) {
			t.Errorf("run with -update if this is meant:\n%s", udiff.Unified(golden, format, string(want), string(got)))
		}
		if bytes.ContainsRune(got, '\x1b') {
			t.Errorf("%s lets an escape sequence through", format)
		}
	}
}

func TestSameForWindowsFiles(t *testing.T) {
	for _, format := range []string{"text", "sarif", "gitlab"} {
		if got := render(t, format, sample(t, "\uFEFF"+strings.ReplaceAll(code, "\n", "\r\n"))); !bytes.Equal(got, render(t, format, sample(t, code))) {
			t.Errorf("%s differs:\n%s", format, got)
		}
	}
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	for _, r := range []*Report{sample(t, code), {}} {
		doc, err := sarif.FromBytes(render(t, "sarif", r), sarif.WithStrictValidation())
		if err != nil {
			t.Fatal(err)
		}
		if err := doc.Validate(); err != nil {
			t.Error(err)
		}
	}
}

func TestEmptyReports(t *testing.T) {
	for format := range Formats {
		switch got := render(t, format, &Report{}); format {
		case "text", "github":
			if len(got) > 0 {
				t.Errorf("%s: got %s", format, got)
			}
		case "checkstyle":
			if err := xml.Unmarshal(got, new(checkstyle)); err != nil {
				t.Error(err)
			}
		default:
			if !json.Valid(got) || bytes.Contains(got, []byte("null")) {
				t.Errorf("%s: got %s", format, got)
			}
		}
	}
}

func TestFingerprints(t *testing.T) {
	before, after := sample(t, code), sample(t, "// Lines move.\n\n"+code)
	after.Findings[0].Message = "reworded"
	if !slices.Equal(before.fingerprints(), after.fingerprints()) {
		t.Error("fingerprints changed")
	}
	before.Findings = append(before.Findings, before.Findings...)
	if keys := slices.Compact(slices.Sorted(slices.Values(before.fingerprints()))); len(keys) != len(before.Findings) {
		t.Errorf("equal findings share a fingerprint: %v", keys)
	}
}

// Replacing the suggested lines must give the same file as the edits do.
func TestSuggestionEqualsFix(t *testing.T) {
	r := sample(t, code)
	name := r.Findings[0].Pos.File
	lines := strings.SplitAfter(code, "\n")
	random := rand.New(rand.NewPCG(1, 2))
	offered := 0
	for range 2000 {
		cuts := slices.Sorted(slices.Values(random.Perm(len(code) + 1)[:4]))
		texts := []string{"", "x", "x\n", "\ny"}
		a, b := texts[random.IntN(4)], texts[random.IntN(4)]
		f := finding.Finding{Pos: ir.Pos{File: name, Line: 1 + random.IntN(6)}, Fix: &finding.Fix{Edits: []finding.Edit{
			{File: name, Start: cuts[2], End: cuts[3], Text: b}, {File: name, Start: cuts[0], End: cuts[1], Text: a},
		}}}
		s, ok := r.suggestion(f)
		if !ok {
			continue
		}
		offered++
		first, last := s["range"].(object)["start"].(object)["line"].(int), s["range"].(object)["end"].(object)["line"].(int)
		got := strings.Join(lines[:first-1], "") + s["text"].(string) + "\n" + strings.Join(lines[last:], "")
		if want := code[:cuts[0]] + a + code[cuts[1]:cuts[2]] + b + code[cuts[3]:]; got != want || first != f.Pos.Line {
			t.Fatalf("lines %d-%d: got %q, want %q", first, last, got, want)
		}
	}
	if offered < 100 {
		t.Errorf("only %d suggestions", offered)
	}
}
