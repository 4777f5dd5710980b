package ignore

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

const scopes = `//reslint:ignore a file
package p

// F is documented.
//
//reslint:ignore a function
func F() {
	g() //reslint:ignore a line
	g()
	//reslint:ignore a statement
	// and some more words
	for {
		g()
	}
	for { //reslint:ignore a opening
		g()
	} //reslint:ignore a closing
	g()
	_ = T{
		//reslint:ignore a field
		A: 1,
		B: "//reslint:ignore a string",
	}
	//reslint:ignore a detached

	g()
//line other.go:100
	g() //reslint:ignore a renumbered
}
`

func TestScope(t *testing.T) {
	want := map[string][2]int{
		"file": {1, math.MaxInt32}, "function": {7, 29}, "line": {8, 8}, "statement": {12, 14},
		"opening": {15, 17}, "closing": {17, 17}, "field": {21, 21}, "detached": {25, 25}, "renumbered": {28, 28},
	}
	for _, src := range []string{scopes, "\uFEFF" + strings.ReplaceAll(scopes, "\n", "\r\n")} {
		got := map[string][2]int{}
		for _, d := range parseSource("p.go", []byte(src)) {
			got[d.Reason] = [2]int{d.From, d.To}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got  %v\nwant %v", got, want)
		}
	}
}

func TestSyntax(t *testing.T) {
	for comment, want := range map[string]string{
		"//reslint:ignore a too slow":       "a|too slow",
		"// reslint:ignore\ta,b  why":       "a b|why",
		"//reslint:ignore a, b why":         "a b|why",
		"//reslint:ignore a: why":           "a|why",
		"//reslint:ignore a -- why":         "a|why",
		"//reslint:ignore a // why":         "a|why",
		"//reslint:ignore a //":             "a|",
		"//reslint:ignore":                  "|",
		"//reslint:ignored a why":           "",
		"// write //reslint:ignore a maybe": "",
	} {
		got := ""
		if d, ok := parseComment(comment); ok {
			got = strings.Join(d.Rules, " ") + "|" + d.Reason
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", comment, got, want)
		}
	}
}

func at(line int) ir.Pos { return ir.Pos{File: "p.go", Line: line, Col: 1} }

func directive(line int, reason string, rules ...string) Directive {
	return Directive{Pos: at(line), Rules: rules, Reason: reason, From: line, To: line}
}

func TestApply(t *testing.T) {
	f := finding.Finding{Rule: "a", Pos: at(1), Steps: []finding.Step{{Pos: at(2)}}, Related: []ir.Pos{at(3), at(4)}}
	elsewhere := directive(1, "why", "a")
	elsewhere.Pos.File = "q.go"
	for name, test := range map[string]struct {
		Directive
		related int // -1 if the finding is silenced
	}{
		"its line":      {directive(1, "why", "b", "a"), -1},
		"a step":        {directive(2, "why", "a"), -1},
		"a related one": {directive(3, "why", "a"), 1},
		"another line":  {directive(5, "why", "a"), 2},
		"another rule":  {directive(1, "why", "b"), 2},
		"another file":  {elsewhere, 2},
		"no reason":     {directive(1, "", "a"), 2},
	} {
		got := -1
		if kept := (Set{test.Directive}).Apply([]finding.Finding{f}); kept != nil {
			got = len(kept[0].Related)
		}
		if got != test.related || f.Related[0] != at(3) {
			t.Errorf("%s: got %d, want %d", name, got, test.related)
		}
	}
}

func TestProblems(t *testing.T) {
	all := []*rule.Rule{{Name: "a"}, {Name: "b"}, {Name: "off"}}
	set := Set{
		directive(1, "used", "a"), directive(2, "used by a related place", "a"), directive(3, "did not run", "off"),
		directive(4, ""), directive(5, "", "a"), directive(6, "why", "typo"), directive(7, "half used", "a", "b"),
	}
	findings := []finding.Finding{{Rule: "a", Pos: at(1), Related: []ir.Pos{at(2)}}, {Rule: "a", Pos: at(7), Strict: true}}
	got := append(set.Malformed(all), set.Unused(all[:2], findings)...)
	want := []string{"names no rule", "gives no reason", `unknown rule "typo"`, "for b silences nothing"}
	if !slices.EqualFunc(got, want, func(f finding.Finding, part string) bool { return strings.Contains(f.Message, part) }) {
		t.Errorf("got %+v", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(scopes)
	f.Add("package p //reslint:ignore ,, ,\n/* */ //reslint:ignore a b")
	f.Fuzz(func(t *testing.T, src string) {
		for _, d := range parseSource("p.go", []byte(src)) {
			if !d.Pos.IsValid() || d.From < 1 || d.To < d.From || slices.Contains(d.Rules, "") {
				t.Fatalf("bad directive %+v", d)
			}
		}
	})
}
