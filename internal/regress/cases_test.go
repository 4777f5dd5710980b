package regress

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
)

// TestCases checks the pairs in testdata/cases, which use the real libraries:
// RULE/name/bad has a default finding of RULE, and RULE/name/good has none.
func TestCases(t *testing.T) {
	t.Parallel()
	for _, set := range []string{"twins", "reported", "rarer"} {
		t.Run(set, func(t *testing.T) {
			t.Parallel()
			dir := inRepo(t, "testdata/cases/"+set)
			findings := analyse(t, driver.Options{Dir: dir}).Findings
			folders, err := filepath.Glob(filepath.Join(dir, "*", "*", "bad"))
			if len(folders) == 0 {
				t.Fatalf("no cases in %s: %v", dir, err)
			}
			for _, folder := range folders {
				name := relative(dir, filepath.Dir(folder))
				rule, _, _ := strings.Cut(name, "/")
				first := func(twin string) int {
					return slices.IndexFunc(findings, func(f finding.Finding) bool {
						return f.Rule == rule && !f.Strict && strings.HasPrefix(relative(dir, f.Pos.File), name+"/"+twin+"/")
					})
				}
				if first("bad") < 0 {
					t.Errorf("%s/bad: no finding", name)
				}
				if i := first("good"); i >= 0 {
					t.Errorf("%s/good: %s: %s", name, findings[i].Pos, findings[i].Message)
				}
			}
		})
	}
}
