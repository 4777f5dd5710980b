package engine

import (
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/project"
	"github.com/reslint/reslint/internal/rule"
)

// shared serves the analyzers of the rules. It assumes nothing of the driver.
var shared = (&engine{settings: FindSettings}).analyzer(project.Name)

// Analyzer returns the analyzer of a rule. Call it only to initialize a package
// variable: it adds the rule to those that the shared analyzer runs.
func Analyzer(r *rule.Rule) *analysis.Analyzer {
	linked[r.Name] = r
	return &analysis.Analyzer{
		Name:     r.Name,
		Doc:      r.Summary() + "\n\nRun \"" + project.Name + " explain " + r.Name + "\" for more.",
		URL:      project.DocsURL + "/" + page(r),
		Requires: []*analysis.Analyzer{shared},
		Run:      reporter(shared, func(name string) bool { return name == r.Name }),
	}
}

func page(r *rule.Rule) string {
	if r.Check == nil {
		return "adoption.md"
	}
	return "rules/" + r.Name + ".md"
}

// Batch returns analyzers that report every rule under the project's name, for
// a driver that, like golangci-lint, analyses one state of the code in one
// process and passes package facts up from any depth.
func Batch(s *Settings) []*analysis.Analyzer {
	e := &engine{settings: func(string) (*Settings, error) { return s, nil }, batch: true}
	// Cache keys cover the names of the analyzers, but not the files that they read.
	core := e.analyzer(project.Name + "_" + s.Digest())
	return []*analysis.Analyzer{core, {
		Name:     project.Name,
		Doc:      "find missing timeouts, unsafe retries and misused circuit breakers",
		URL:      project.URL,
		Requires: []*analysis.Analyzer{core},
		Run:      reporter(core, func(string) bool { return true }),
	}}
}

// result is what the shared analyzer gives to those that report.
type result struct {
	diagnostics []analysis.Diagnostic // the Category is the rule, or "" for an internal error
	taken       atomic.Bool           // an analyzer has reported the internal errors
}

func newResult(pass *analysis.Pass, reports []report) *result {
	res := new(result)
	for _, r := range reports {
		res.diagnostics = append(res.diagnostics, r.diagnostic(pass))
	}
	return res
}

func reporter(core *analysis.Analyzer, wanted func(rule string) bool) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (any, error) {
		res := pass.ResultOf[core].(*result)
		first := !res.taken.Swap(true)
		for _, d := range res.diagnostics {
			if d.Category == "" && first || d.Category != "" && wanted(d.Category) {
				d.Category = "" // drivers would add it to the URL
				pass.Report(d)
			}
		}
		return nil, nil
	}
}
