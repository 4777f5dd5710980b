package regress

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
)

const fixtures = "testdata/engine"

// TestFixtures checks that the findings in testdata/engine are exactly those
// that its comments ask for. The README there has the syntax.
func TestFixtures(t *testing.T) { checkWants(t, fixtures) }

// TestLibraryFixtures does the same for programs that use real libraries.
func TestLibraryFixtures(t *testing.T) { checkWants(t, "testdata/libraries") }

func checkWants(t *testing.T, module string) {
	t.Parallel()
	dir := inRepo(t, module)
	res := analyse(t, driver.Options{Dir: dir})
	for _, file := range res.Files {
		t.Run(relative(dir, file), func(t *testing.T) {
			wants := readWants(t, file)
			for _, f := range res.Findings {
				if f.Pos.File != file {
					continue
				}
				if i := slices.IndexFunc(wants, func(w want) bool { return w.matches(f) }); i >= 0 {
					wants = slices.Delete(wants, i, i+1)
				} else {
					t.Errorf("line %d: unexpected %s: %s", f.Pos.Line, label(f), evidence(f))
				}
			}
			for _, w := range wants {
				t.Errorf("line %d: missing %s %s", w.pos.Line, w.label, w.text)
			}
		})
	}
}

// A want is a finding that a comment asks for.
type want struct {
	pos   ir.Pos
	label string
	text  *regexp.Regexp
}

func (w want) matches(f finding.Finding) bool {
	return w.pos.Line == f.Pos.Line && w.label == label(f) && w.text.MatchString(evidence(f))
}

// label is the rule of a finding, with a question mark if it is strict.
func label(f finding.Finding) string {
	if f.Strict {
		return f.Rule + "?"
	}
	return f.Rule
}

// evidence is the message of a finding and its steps, one to a line.
func evidence(f finding.Finding) string {
	lines := []string{f.Message}
	for _, step := range f.Steps {
		lines = append(lines, step.Text)
	}
	return strings.Join(lines, "\n")
}

var wantItem = regexp.MustCompile("([^\\s`]+)(?: `([^`]*)`)?")

func readWants(t *testing.T, file string) (wants []want) {
	source, err := os.ReadFile(file)
	check(t, err)
	for i, line := range strings.Split(string(source), "\n") {
		_, comment, _ := strings.Cut(line, "// want ")
		for _, item := range wantItem.FindAllStringSubmatch(comment, -1) {
			text, err := regexp.Compile(item[2])
			check(t, err)
			wants = append(wants, want{ir.Pos{File: file, Line: i + 1}, item[1], text})
		}
	}
	return wants
}
