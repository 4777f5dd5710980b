// Package driver loads a Go module without compiling it, and runs the
// evaluator and the rules on it.
//
// A run lists the packages, and hashes the files that can change.
// If those are as in an earlier run, its findings are the answer. Otherwise the
// user's packages whose IR is not cached are type-checked and lowered, against
// only the declarations that they reach (see package outline). The evaluator
// then asks for the dependencies that it calls into, which are cut down and
// cached in the same way.
package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/reslint/reslint/internal/cache"
	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/eval"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// Options say what to analyse, and how.
type Options struct {
	Dir      string   // where the go command runs; "" is the working folder
	Patterns []string // package patterns, as for go build; none means ./...
	Tags     string   // build tags, with commas between
	Tests    bool     // include test files
	Eval     eval.Options
	Extend   Extension
	Rules    []*rule.Rule
	// NeedPaths asks for Result.Eval and Finding.Paths.
	NeedPaths bool
	// Overlay replaces the contents of files, by absolute path.
	Overlay map[string][]byte
	// Progress, if set, is told of each stage as it starts.
	Progress func(stage string)

	beforeLowering func(*Source) // for tests
}

// An Extension adds to the call paths what the code does not show, before the
// rules see them.
type Extension struct {
	Paths func(*callpath.Result) []*callpath.Path `json:"-"`
	Key   string                                  // changes with all else that Paths depends on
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
	Spent     []string          // of those, the ones that ran out of budget
	ModuleDir string
}

// Run analyses the main modules. Broken packages are listed in the result; the
// error is for a run that could not start, or was cancelled.
func Run(ctx context.Context, opts Options) (*Result, error) {
	prog, err := newProgram(ctx, opts)
	if err != nil {
		return nil, err
	}
	defer prog.Close()
	results := prog.cache
	settings, err := json.Marshal([]any{opts.Eval, opts.Extend})
	if opts.NeedPaths || err != nil {
		results = nil
	}
	bySource := prog.resultKey(settings, func(u *unit) cache.Key { return u.content })
	res := new(Result)
	if results.GetValue(bySource, res) {
		return res, nil
	}
	if err := prog.load(); err != nil {
		return nil, err
	}
	// An edit that leaves the IR as it was leaves the findings too.
	byCode := prog.resultKey(settings, prog.codeKeyOf)
	if !results.GetValue(byCode, res) {
		if res, err = prog.evaluate(); err != nil {
			return nil, err
		}
	}
	prog.store(func() {
		results.PutValue(bySource, res)
		results.PutValue(byCode, res)
	})
	return res, nil
}

// callPaths runs the evaluator. Its result is large, so only a run that needs it keeps it.
func (prog *Program) callPaths() (*callpath.Result, error) {
	settings, unkeyed := json.Marshal([]any{"paths", prog.opts.Eval})
	key := prog.resultKey(settings, prog.codeKeyOf)
	paths := new(callpath.Result)
	if unkeyed == nil && prog.cache.GetValue(key, paths) {
		return paths, nil
	}
	prog.opts.progress("evaluating")
	prog.readAhead(prog.Own()...)
	paths, err := eval.Evaluate(prog.ctx, prog, prog.opts.Eval)
	if err = cmp.Or(err, prog.ctx.Err()); err != nil { // once cancelled, Read gives nothing
		return nil, err
	}
	if unkeyed == nil && prog.opts.NeedPaths && len(prog.Errors()) == 0 { // errors in dependencies show only when those are read
		prog.store(func() { prog.cache.PutValue(key, paths) })
	}
	return paths, nil
}

func (prog *Program) codeKeyOf(u *unit) cache.Key { return prog.codeKeys[u] }

func (prog *Program) evaluate() (*Result, error) {
	paths, err := prog.callPaths()
	if err != nil {
		return nil, err
	}
	if extend := prog.opts.Extend.Paths; extend != nil {
		paths.Paths = extend(paths)
	}
	res := &Result{Errors: prog.Errors(), Roots: paths.Roots, Spent: paths.Spent, ModuleDir: prog.moduleDir}
	for _, u := range prog.own {
		if u.matched {
			res.Packages++
			res.Files = append(res.Files, u.files()...)
		}
	}
	slices.Sort(res.Files)
	for _, crash := range paths.Failures {
		res.Errors = append(res.Errors, internalError(crash.Pos, crash.Func, crash.Message))
	}
	for _, f := range rule.Run(prog.opts.Rules, paths.Paths) {
		if !prog.opts.NeedPaths {
			f.Paths, f.Retry = nil, nil
		}
		if _, matched := slices.BinarySearch(res.Files, f.Pos.File); matched {
			res.Findings = append(res.Findings, f)
		}
	}
	if prog.opts.NeedPaths {
		res.Eval = paths
	}
	return res, nil
}
