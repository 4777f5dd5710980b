package engine

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ignore"
	"github.com/reslint/reslint/internal/ir"
)

// A fact is what a package tells its importers. The standard library has none.
type fact struct {
	Self *unit
	// Below is all that it imports, at any depth: go vet passes on the facts of
	// direct imports only.
	Below []*unit
}

func (*fact) AFact() {}

func (f *fact) String() string { return fmt.Sprintf("%d bytes of IR", len(f.Self.Code)) }

// A unit is one package.
type unit struct {
	Path    string
	Imports []string // those outside the standard library, sorted
	Dep     ir.Dependency
	Remote  bool   // its code, or code that it imports, may make a remote call
	Code    []byte // encoded IR, of the user's packages and the readable dependencies

	Own        bool
	Directives ignore.Set
	Claims     []claim

	decode sync.Once
	code   *ir.Package
}

// A claim is a fault that a package has dealt with, so that its importers need not.
type claim struct {
	Rule string
	Pos  ir.Pos
}

// describe returns what can be said of a package without lowering it.
func describe(pass *analysis.Pass, files []*ast.File) *unit {
	meta := catalog.Meta{Path: pass.Pkg.Path()}
	if pass.Module != nil {
		meta.Version = pass.Module.Version
	}
	for _, f := range files {
		meta.Size += int64(f.FileEnd - f.FileStart)
	}
	u := &unit{Path: meta.Path}
	deps := map[string]ir.Dependency{}
	for _, pkg := range pass.Pkg.Imports() {
		path := pkg.Path()
		if importOf(pass, files, path) == nil {
			continue // only its tests import it
		}
		meta.Imports = append(meta.Imports, path)
		if f := new(fact); pass.ImportPackageFact(pkg, f) {
			deps[path] = f.Self.Dep
			u.Imports = append(u.Imports, path)
			u.Remote = u.Remote || f.Self.Remote
		} else {
			deps[path] = standard(path)
			u.Remote = u.Remote || deps[path].Network || strings.HasPrefix(path+"/", "net/") && catalog.NatureOf(path) != catalog.Pure
		}
	}
	slices.Sort(u.Imports)
	u.Dep = catalog.Describe(meta, func(path string) ir.Dependency { return deps[path] })
	u.Dep.Readable = u.Dep.Readable && !slices.ContainsFunc(files, isCgoOutput)
	return u
}

func standard(path string) ir.Dependency {
	return catalog.Describe(catalog.Meta{Path: path, Standard: true}, nil)
}

// importOf returns the first import of a package in the files, or nil.
func importOf(pass *analysis.Pass, files []*ast.File, path string) *ast.ImportSpec {
	for _, f := range files {
		for _, spec := range f.Imports {
			if name := pass.TypesInfo.PkgNameOf(spec); name != nil && name.Imported().Path() == path {
				return spec
			}
		}
	}
	return nil
}

// store puts the code and directives of one of the user's packages in its unit.
// It renames their files, so it comes last.
func (u *unit) store(code *ir.Package, directives ignore.Set, at home) {
	for _, fn := range code.Funcs {
		if fn.File != "" {
			fn.File = at.portable(fn.File)
		}
		for _, block := range fn.Blocks {
			for i := range block.Instrs {
				if in := &block.Instrs[i]; in.File != "" {
					in.File = at.portable(in.File)
				}
			}
		}
	}
	for i := range directives {
		directives[i].Pos.File = at.portable(directives[i].Pos.File)
	}
	u.Code, u.Directives = ir.Encode(code), directives
}

// read decodes the unit's code, the first time that it is needed.
func (u *unit) read() *ir.Package {
	u.decode.Do(func() {
		if u.Code != nil {
			u.code, _ = ir.Decode(u.Code) // this program wrote it
		}
	})
	return u.code
}

func (e *engine) factOf(pass *analysis.Pass, u *unit) *fact {
	if e.batch {
		return &fact{Self: u}
	}
	return &fact{Self: u, Below: below(known(pass), u.Imports)}
}

// known returns the units in the facts that a package is given.
func known(pass *analysis.Pass) map[string]*unit {
	units := map[string]*unit{}
	for _, pf := range pass.AllPackageFacts() {
		f := pf.Fact.(*fact)
		units[f.Self.Path] = f.Self
		for _, u := range f.Below {
			units[u.Path] = u
		}
	}
	return units
}

// below returns the named units and all that they import, each after its imports.
func below(units map[string]*unit, paths []string) []*unit {
	var order []*unit
	seen := map[string]bool{}
	var visit func(paths []string)
	visit = func(paths []string) {
		for _, path := range paths {
			if u := units[path]; u != nil && !seen[path] {
				seen[path] = true
				visit(u.Imports)
				order = append(order, u)
			}
		}
	}
	visit(paths)
	return order
}

// A program is one of the user's packages and all that it imports.
type program struct {
	units map[string]*unit
	own   []*unit // the user's packages among those that it imports
	top   *ir.Package
}

func newProgram(pass *analysis.Pass, imports []string, top *ir.Package) *program {
	p := &program{units: known(pass), top: top}
	p.own = slices.DeleteFunc(below(p.units, imports), func(u *unit) bool { return !u.Own })
	return p
}

func (p *program) Own() []*ir.Package {
	var own []*ir.Package
	for _, u := range p.own {
		own = append(own, u.read())
	}
	return append(own, p.top)
}

func (p *program) Dependency(path string) ir.Dependency {
	if u := p.units[path]; u != nil {
		return u.Dep
	}
	return standard(path)
}

func (p *program) Read(path string) *ir.Package {
	if u := p.units[path]; u != nil {
		return u.read()
	}
	return nil
}
