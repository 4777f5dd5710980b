// Package engine runs reslint under the standard go/analysis drivers, which
// see one package at a time.
//
// One shared analyzer lowers each package and passes its IR on as a fact. In
// the user's packages it then runs the evaluator on what is in sight, with that
// package's functions as the only roots. The analyzer of each rule just picks
// its own diagnostics from the result.
//
// It does not require buildssa, which would build SSA for every dependency.
package engine

import (
	"context"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/eval"
	"github.com/reslint/reslint/internal/ignore"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/lower"
	"github.com/reslint/reslint/internal/project"
)

// An engine is the state of a shared analyzer.
type engine struct {
	// settings returns those of the module at a folder.
	settings func(root string) (*Settings, error)
	// batch is set for a driver that analyses one state of the code in one
	// process, and passes package facts up from any depth.
	batch bool
	done  sync.Map // with batch, the outcome of each package, by path
}

// An outcome is the analysis of one package.
type outcome struct {
	fact    *fact
	reports []report
}

func (e *engine) analyzer(name string) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        "find the faults that reslint's rules report",
		URL:        project.URL,
		Run:        e.run,
		FactTypes:  []analysis.Fact{new(fact)},
		ResultType: reflect.TypeFor[*result](),
	}
}

func (e *engine) run(pass *analysis.Pass) (any, error) {
	var out *outcome
	switch originOf(pass) {
	case standardLibrary:
		return new(result), nil
	case dependency:
		out = &outcome{fact: e.factOf(pass, readDependency(pass))}
	case mainModule:
		at := locate(pass)
		s, err := e.settings(at.root)
		if err != nil {
			return nil, err
		}
		out = e.once(&job{Pass: pass, Settings: s, home: at, files: sourceFiles(pass, s.Tests)})
	}
	if out.fact != nil {
		pass.ExportPackageFact(out.fact)
	}
	return newResult(pass, out.reports), nil
}

// once spares a package's second analysis: drivers run it with its tests as well.
func (e *engine) once(j *job) *outcome {
	if !e.batch || j.Tests || len(j.files) == 0 {
		return e.analyse(j)
	}
	entry, _ := e.done.LoadOrStore(j.Pkg.Path(), sync.OnceValue(func() *outcome { return e.analyse(j) }))
	return entry.(func() *outcome)()
}

// A job is the analysis of one of the user's packages.
type job struct {
	*analysis.Pass
	*Settings
	home  home
	files []*ast.File // those that are checked
}

// sourceFiles leaves out the test files, unless they are asked for.
func sourceFiles(pass *analysis.Pass, tests bool) []*ast.File {
	return slices.DeleteFunc(slices.Clone(pass.Files), func(f *ast.File) bool {
		return !tests && strings.HasSuffix(pass.Fset.File(f.FileStart).Name(), "_test.go")
	})
}

// analyse turns a panic into a diagnostic, as an error would end the whole run.
func (e *engine) analyse(j *job) (out *outcome) {
	out = new(outcome)
	if len(j.files) == 0 {
		return out
	}
	defer func() {
		if cause := recover(); cause != nil {
			out.reports = append(out.reports, j.failure(ir.Pos{}, j.Pkg.Path(), fmt.Sprint(cause)))
		}
	}()
	u := describe(j.Pass, j.files)
	u.Own, u.Dep.Readable = true, false
	u.Remote = u.Remote || slices.ContainsFunc(j.Catalog.Entries, func(c catalog.Entry) bool { return c.Remote })
	code := lowerFiles(j.Pass, j.files)
	directives := ignore.Parse(j.Fset, j.files)

	if u.Remote {
		prog := newProgram(j.Pass, u.Imports, code)
		opts := j.Eval()
		opts.Only = code.Path
		res, err := eval.Evaluate(context.Background(), prog, opts)
		if err != nil {
			panic(err) // only a cancelled context gives one
		}
		for _, crash := range res.Failures {
			out.reports = append(out.reports, j.failure(crash.Pos, crash.Func, crash.Message))
		}
		reports, claims := j.judge(prog, directives, res.Paths)
		out.reports, u.Claims = append(out.reports, reports...), claims
	}
	for _, f := range j.sift(directives.Malformed(allRules())) {
		out.reports = append(out.reports, j.report(f, f.Pos))
	}

	if code.Name != "main" || j.Tests { // nothing else imports it
		u.store(code, directives, j.home)
		out.fact = e.factOf(j.Pass, u)
	}
	return out
}

// readDependency describes a dependency, with its code if that is worth reading.
func readDependency(pass *analysis.Pass) (u *unit) {
	u = describe(pass, pass.Files)
	if u.Dep.Readable {
		defer func() { _ = recover() }() // it is then treated as any library that is not read
		u.Code = ir.Encode(lowerFiles(pass, pass.Files))
	}
	return u
}

// lowerFiles lowers a package as if it had only the given files.
func lowerFiles(pass *analysis.Pass, files []*ast.File) *ir.Package {
	info := *pass.TypesInfo
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		return !slices.ContainsFunc(files, func(f *ast.File) bool { return f.FileStart <= init.Rhs.Pos() && init.Rhs.Pos() < f.FileEnd })
	})
	return lower.Package(pass.Fset, pass.Pkg, files, &info)
}

// failure reports an internal error, so that code which was not analysed does not pass.
func (j *job) failure(at ir.Pos, what, cause string) report {
	if !j.holds(at) {
		at = clause(j.Fset, j.files)
	}
	cause, _, _ = strings.Cut(cause, "\n")
	return report{pos: at, message: fmt.Sprintf("internal error in %s, so %s was not checked: %s", project.Name, ir.Short(what), cause)}
}
