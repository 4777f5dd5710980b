package catalog

import (
	"embed"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/lower"
)

// ModelPath is the import path of the package that models are written against.
const ModelPath = "reslint/model"

// Each file stands in for the packages that its first line lists, as globs:
//
//	//reslint:package github.com/sony/gobreaker github.com/sony/gobreaker/v*
//
//go:embed all:_models
var files embed.FS

const directive = "//reslint:package "

type modelFile struct {
	name   string
	globs  []string
	source string
}

type modelIndex struct {
	all   []*modelFile
	exact map[string]*modelFile
	wild  []*modelFile
}

var index = sync.OnceValue(func() *modelIndex {
	x := &modelIndex{exact: map[string]*modelFile{}}
	names, _ := fs.Glob(files, "_models/*/*.go")
	for _, name := range names {
		source, _ := files.ReadFile(name)
		first, _, _ := strings.Cut(string(source), "\n")
		f := &modelFile{name, strings.Fields(strings.TrimPrefix(first, directive)), string(source)}
		x.all = append(x.all, f)
		for _, glob := range f.globs {
			x.exact[glob] = f
		}
		if strings.ContainsAny(first, "*[") {
			x.wild = append(x.wild, f)
		}
	}
	return x
})

func modelFor(importPath string) *modelFile {
	x := index()
	if f := x.exact[importPath]; f != nil {
		return f
	}
	for _, f := range x.wild {
		for _, glob := range f.globs {
			if !strings.HasPrefix(importPath, glob[:max(strings.IndexAny(glob, "*["), 0)]) {
				continue
			}
			if ok, _ := path.Match(glob, importPath); ok {
				return f
			}
		}
	}
	return nil
}

// HasModel reports whether a model stands in for a package.
func HasModel(importPath string) bool { return modelFor(importPath) != nil }

// Model returns the IR of a package's model. The tests check that each compiles.
func Model(importPath string) *ir.Package {
	compiler.Lock()
	defer compiler.Unlock()
	m, err := check(importPath)
	if err != nil {
		panic(err)
	}
	if m.code == nil {
		m.code = lower.Package(compiler.fset, m.types, m.syntax, m.info)
		m.syntax, m.info = nil, nil
	}
	return m.code
}

var compiler = struct {
	sync.Mutex
	fset   *token.FileSet
	models map[string]*model
}{fset: token.NewFileSet(), models: map[string]*model{}}

type model struct {
	types  *types.Package
	syntax []*ast.File
	info   *types.Info
	code   *ir.Package
}

// check type-checks a model under the path of the package that it stands for.
// It can import other models only; "./x" and "../x" are relative to that path.
func check(importPath string) (*model, error) {
	if m := compiler.models[importPath]; m != nil {
		return m, nil
	}
	f := modelFor(importPath)
	if f == nil {
		return nil, fmt.Errorf("no model of %s", importPath)
	}
	file, err := parser.ParseFile(compiler.fset, f.name, f.source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	m := &model{syntax: []*ast.File{file}, info: lower.NewInfo()}
	var errs []error
	config := types.Config{
		Importer: importer(importPath),
		Error: func(err error) {
			// A function with no body is the evaluator's, or opaque.
			if !strings.Contains(err.Error(), "missing function body") {
				errs = append(errs, err)
			}
		},
	}
	m.types, _ = config.Check(importPath, compiler.fset, m.syntax, m.info)
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	compiler.models[importPath] = m
	return m, nil
}

type importer string

func (from importer) Import(importPath string) (*types.Package, error) {
	if strings.HasPrefix(importPath, ".") {
		importPath = path.Join(string(from), importPath)
	}
	m, err := check(importPath)
	if err != nil {
		return nil, err
	}
	return m.types, nil
}
