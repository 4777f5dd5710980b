// Package driver loads a Go module without compiling it, and runs the
// evaluator and the rules on it.
package driver

import (
	"context"
	"slices"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/eval"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// Options say what to analyse, and how.
type Options struct {
	Dir      string   // where the go command runs; "" is the working folder
	Patterns []string // package patterns, as for go build; none means ./...
	Tags     string   // build tags, with commas between
	Tests    bool     // include test files
	Eval     eval.Options
	Rules    []*rule.Rule
	// NeedPaths asks for Result.Eval and Finding.Paths, which are not cached.
	NeedPaths bool
	// Overlay replaces the contents of files, by absolute path.
	Overlay map[string][]byte
	// Progress, if set, is told of each stage as it starts.
	Progress func(stage string)
}

func (o *Options) progress(stage string) {
	if o.Progress != nil {
		o.Progress(stage)
	}
}

// Result is the outcome of a run.
type Result struct {
	Findings  []finding.Finding // in the packages that match the patterns, strict ones included
	Eval      *callpath.Result  // with Options.NeedPaths
	Errors    []Error           // what could not be analysed
	Files     []string          // the Go files that were analysed in the matching packages
	Packages  int               // matching packages that were analysed
	Roots     int               // entry points evaluated
	Spent     int               // of those, how many ran out of budget
	ModuleDir string
}

// Error says why a package or function could not be analysed.
type Error struct {
	Pos     ir.Pos // not valid if the cause has no place in a file
	Package string
	Message string
}

func (e Error) Error() string {
	if e.Pos.IsValid() {
		return e.Pos.String() + ": " + e.Message
	}
	return e.Package + ": " + e.Message
}

// Run analyses the main module. Broken packages are listed in the result; the
// error is for a run that could analyse nothing.
func Run(ctx context.Context, opts Options) (*Result, error) {
	prog, err := Load(ctx, opts)
	if err != nil {
		return nil, err
	}
	opts.progress("evaluating")
	paths, err := eval.Evaluate(ctx, prog, opts.Eval)
	if err != nil {
		return nil, err
	}
	res := &Result{Eval: paths, Errors: prog.Errors(), Roots: paths.Roots, Spent: paths.Spent, ModuleDir: prog.moduleDir}
	for _, p := range prog.own {
		if p.matched && p.code != nil {
			res.Packages++
			res.Files = append(res.Files, p.files...)
		}
	}
	slices.Sort(res.Files)
	for _, crash := range paths.Failures {
		pkg, _ := ir.Split(crash.Func)
		res.Errors = append(res.Errors, Error{crash.Pos, pkg, "internal error in " + ir.Short(crash.Func) + ": " + crash.Message})
	}
	res.Findings = slices.DeleteFunc(rule.Run(opts.Rules, paths.Paths), func(f finding.Finding) bool {
		_, matched := slices.BinarySearch(res.Files, f.Pos.File)
		return !matched
	})
	return res, nil
}
