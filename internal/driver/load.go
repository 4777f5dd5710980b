package driver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/lower"
)

type pkg struct {
	ImportPath, Dir            string
	Standard                   bool
	GoFiles, CgoFiles, Imports []string
	ImportMap                  map[string]string
	Match                      []string
	Module                     *struct {
		Version, Dir string
		Main         bool
	}
	Error *struct{ Err string }

	own, matched bool
	files        []string
	done         chan struct{}
	types        *types.Package
	code         *ir.Package
	dep          ir.Dependency
	errs         []Error
}

// Program is the main module and its dependencies. It implements ir.Program.
type Program struct {
	opts      Options
	fset      *token.FileSet
	pkgs      map[string]*pkg
	own       []*pkg
	moduleDir string
}

// Load lowers the packages of the main module.
func Load(ctx context.Context, opts Options) (*Program, error) {
	if len(opts.Patterns) == 0 {
		opts.Patterns = []string{"./..."}
	}
	opts.progress("loading")
	cmd := exec.CommandContext(ctx, "go", append([]string{"list", "-e", "-deps", "-tags=" + opts.Tags,
		"-json=ImportPath,Dir,Standard,GoFiles,CgoFiles,Imports,ImportMap,Match,Module,Error", "--", "work"}, opts.Patterns...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = opts.Dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, errors.New(cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	prog := &Program{opts: opts, fset: token.NewFileSet(), pkgs: map[string]*pkg{}}
	matched := false
	for dec := json.NewDecoder(bytes.NewReader(out)); dec.More(); {
		p := &pkg{done: make(chan struct{})}
		if err := dec.Decode(p); err != nil {
			return nil, err
		}
		prog.pkgs[p.ImportPath] = p
		p.matched = len(p.Match) > 1 || len(p.Match) == 1 && p.Match[0] != "work"
		matched = matched || p.matched
		meta := catalog.Meta{Path: p.ImportPath, Standard: p.Standard, Imports: p.Imports}
		for _, name := range append(p.GoFiles, p.CgoFiles...) {
			p.files = append(p.files, filepath.Join(p.Dir, name))
			if info, err := os.Stat(filepath.Join(p.Dir, name)); err == nil {
				meta.Size += info.Size()
			}
		}
		if p.Module != nil {
			meta.Version = p.Module.Version
			if p.Module.Main {
				prog.moduleDir = p.Module.Dir
			}
		}
		p.dep = catalog.Describe(meta, prog.Dependency)
		if p.own = len(p.Match) > 0; p.own {
			prog.own = append(prog.own, p)
		}
	}
	if !matched {
		return nil, fmt.Errorf("no packages match %s", strings.Join(opts.Patterns, " "))
	}
	var wg sync.WaitGroup
	cores := make(chan bool, runtime.GOMAXPROCS(0))
	for _, p := range prog.pkgs {
		wg.Go(func() {
			defer close(p.done)
			for _, path := range p.Imports {
				if q := prog.pkgs[path]; q != nil && p.Error == nil {
					<-q.done
				}
			}
			cores <- true
			if ctx.Err() == nil {
				p.types, p.code, p.errs = prog.check(p, p.own)
			}
			<-cores
		})
	}
	wg.Wait()
	return prog, ctx.Err()
}

type importer func(string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

func (prog *Program) check(p *pkg, bodies bool) (tp *types.Package, code *ir.Package, errs []Error) {
	fail := func(err error) { errs = append(errs, Error{Package: p.ImportPath, Message: err.Error()}) }
	defer func() {
		if r := recover(); r != nil {
			fail(fmt.Errorf("internal error: %v", r))
		}
	}()
	if p.ImportPath == "unsafe" {
		return types.Unsafe, nil, nil
	}
	if p.Error != nil {
		fail(errors.New(p.Error.Err))
		return
	}
	var files []*ast.File
	var info *types.Info
	mode := parser.SkipObjectResolution
	if bodies {
		info, mode = lower.NewInfo(), mode|parser.ParseComments
	}
	for _, name := range p.files {
		var src any
		if text, ok := prog.opts.Overlay[name]; ok {
			src = text
		}
		file, err := parser.ParseFile(prog.fset, name, src, mode)
		if err != nil {
			fail(err)
			return
		}
		files = append(files, file)
	}
	conf := types.Config{IgnoreFuncBodies: !bodies, FakeImportC: true, Error: fail, Importer: importer(func(path string) (*types.Package, error) {
		if q := prog.pkgs[cmp.Or(p.ImportMap[path], path)]; q != nil && q.types != nil {
			return q.types, nil
		}
		return nil, errors.New("not loaded")
	})}
	tp, _ = conf.Check(p.ImportPath, prog.fset, files, info)
	if bodies && len(errs) == 0 && len(p.CgoFiles) == 0 {
		code = lower.Package(prog.fset, tp, files, info)
	}
	return
}

// Own returns the user's healthy packages, each after those it imports.
func (prog *Program) Own() (own []*ir.Package) {
	for _, p := range prog.own {
		if p.code != nil {
			own = append(own, p.code)
		}
	}
	return own
}

// Errors lists what could not be loaded.
func (prog *Program) Errors() (errs []Error) {
	for _, p := range prog.own {
		if p.matched {
			errs = append(errs, p.errs...)
		}
	}
	return errs
}

// Dependency describes a package that is not the user's.
func (prog *Program) Dependency(path string) ir.Dependency {
	if p := prog.pkgs[path]; p != nil {
		return p.dep
	}
	return ir.Dependency{}
}

// Read returns the code of a readable dependency, or nil.
func (prog *Program) Read(path string) *ir.Package {
	p := prog.pkgs[path]
	if p == nil || !p.dep.Readable {
		return nil
	}
	if p.code == nil {
		_, p.code, _ = prog.check(p, true)
	}
	return p.code
}
