package driver

import (
	"context"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/reslint/reslint/internal/driver/outline"
	"github.com/reslint/reslint/internal/lower"
)

// A session type-checks packages against one another. Of those that are only
// imported, it has just the declarations in its selection.
type session struct {
	*graph
	ctx       context.Context
	exact     bool // run cgo on dependencies
	fset      *token.FileSet
	selection *outline.Selection
	imported  map[*unit]*imported
}

// imported is a package as its importers see it.
type imported struct {
	once sync.Once
	pkg  *types.Package
	// flawed is set if it, or a package under it, may have invalid types.
	flawed bool
}

// checked is a package that was type-checked with its bodies.
type checked struct {
	Source
	errs    []Error
	flawed  bool   // as in imported
	invalid string // an imported name that it uses, and whose type is invalid
}

func (c *checked) ok() bool { return len(c.errs) == 0 && c.invalid == "" }

func (g *graph) newSession(ctx context.Context, deep func(*outline.Package) bool) *session {
	s := &session{graph: g, ctx: ctx, fset: token.NewFileSet(), selection: outline.Select(deep), imported: map[*unit]*imported{}}
	for _, u := range g.units {
		s.imported[u] = new(imported)
	}
	return s
}

// sessionFor returns a session that has all that the code of the units needs.
func (g *graph) sessionFor(ctx context.Context, units []*unit, exact bool) (*session, error) {
	s := g.newSession(ctx, func(*outline.Package) bool { return false })
	s.exact = exact
	for _, u := range units {
		s.selection.Uses(s.outline(u))
	}
	return s, s.selection.Close(ctx)
}

func (s *session) outline(u *unit) *outline.Package {
	if s.exact {
		return u.exact
	}
	return u.source
}

// importOf returns the selected declarations of u, unless publish came first.
func (s *session) importOf(u *unit) *imported {
	im := s.imported[u]
	im.once.Do(func() {
		if u.path == "unsafe" {
			im.pkg = types.Unsafe
			return
		}
		im.pkg = types.NewPackage(u.path, u.Name)
		files, errs := s.parse(u, s.selection.API(s.outline(u)), parser.SkipObjectResolution)
		im.flawed = len(errs) > 0 || u.usesCgo() && len(files) > 0
		var used []*unit
		for _, file := range files {
			for _, spec := range file.Imports {
				if path, _ := strconv.Unquote(spec.Path.Value); u.imports[path] != nil && !slices.Contains(used, u.imports[path]) {
					used = append(used, u.imports[path])
				}
			}
		}
		im.flawed = s.importAll(used) || im.flawed
		conf := s.config(u, func(types.Error) { im.flawed = true })
		conf.IgnoreFuncBodies = true
		if catch(func() { _ = types.NewChecker(conf, s.fset, im.pkg, nil).Files(files) }) != nil {
			im.flawed = true
		}
		im.pkg.MarkComplete()
	})
	return im
}

// publish lets importers use a package that was checked in full.
func (s *session) publish(u *unit, c *checked) {
	im := s.imported[u]
	im.once.Do(func() { im.pkg, im.flawed = c.Types, c.flawed })
}

// importAll imports units side by side, and reports whether any is flawed.
func (s *session) importAll(units []*unit) (flawed bool) {
	var wg sync.WaitGroup
	for _, u := range units {
		wg.Go(func() { s.importOf(u) })
	}
	wg.Wait()
	return slices.ContainsFunc(units, func(u *unit) bool { return s.imported[u].flawed })
}

func (s *session) parse(u *unit, sources []outline.File, mode parser.Mode) (files []*ast.File, errs []Error) {
	for _, source := range sources {
		if s.ctx.Err() != nil {
			return nil, []Error{{Package: u.path, Message: s.ctx.Err().Error()}}
		}
		file, err := parser.ParseFile(s.fset, source.Name, source.Text, mode)
		if err != nil {
			errs = append(errs, u.syntaxErrors(source, err)...)
		}
		files = append(files, file)
	}
	return files, errs
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func (s *session) config(u *unit, report func(types.Error)) *types.Config {
	conf := &types.Config{
		FakeImportC: true,
		Sizes:       types.SizesFor("gc", s.env.GOARCH),
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if dep := u.imports[path]; dep != nil {
				return s.importOf(dep).pkg, nil
			}
			return nil, fmt.Errorf("go list did not find %s", path)
		}),
		Error: func(err error) { report(err.(types.Error)) },
	}
	if !tooNew(u.goVersion()) {
		conf.GoVersion = u.goVersion()
	}
	return conf
}

// check type-checks files of u with their bodies. In a dependency, which has
// been cut down, it overlooks errors such as unused imports.
func (s *session) check(u *unit, sources []outline.File) *checked {
	c := &checked{Source: Source{Path: u.path, Fset: s.fset, Types: types.NewPackage(u.path, u.Name)}}
	c.flawed = s.importAll(u.deps)
	if c.Files, c.errs = s.parse(u, sources, parser.SkipObjectResolution|parser.ParseComments); len(c.errs) > 0 {
		return c
	}
	c.Info = s.newInfo(c.Files)
	conf := s.config(u, func(e types.Error) {
		if u.own || !e.Soft {
			c.errs = append(c.errs, u.typeError(e))
		}
	})
	if r := catch(func() { _ = types.NewChecker(conf, s.fset, c.Types, c.Info).Files(c.Files) }); r != nil {
		c.errs = append(c.errs, Error{Package: u.path, Message: fmt.Sprint("internal error in the type checker: ", r)})
	}
	if c.flawed {
		c.invalid = invalidUse(c)
	}
	return c
}

// newInfo sizes the large maps at once: growing them takes a quarter of the
// type checker's time.
func (s *session) newInfo(files []*ast.File) *types.Info {
	var exprs, names, selectors int
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node.(type) {
			case *ast.Ident:
				names++
			case *ast.SelectorExpr:
				selectors++
			case ast.Expr:
				exprs++
			}
			return true
		})
	}
	info := lower.NewInfo()
	info.Types = make(map[ast.Expr]types.TypeAndValue, exprs+names*3/4)
	info.Uses = make(map[*ast.Ident]types.Object, names*7/8)
	info.Selections = make(map[*ast.SelectorExpr]*types.Selection, selectors*3/4)
	if s.scopes {
		info.Scopes = map[ast.Node]*types.Scope{}
	}
	return info
}

// invalidUse returns an imported name that is used and has no proper type or
// value. The type checker passes over such uses in silence.
func invalidUse(c *checked) (name string) {
	seen := map[types.Object]bool{}
	for _, obj := range c.Info.Uses {
		if seen[obj] || obj.Pkg() == nil || obj.Pkg() == c.Types || obj.Pkg() == types.Unsafe {
			continue
		}
		seen[obj] = true
		k, isConst := obj.(*types.Const)
		if isConst && k.Val().Kind() == constant.Unknown || isInvalid(obj.Type()) {
			name = max(name, obj.Pkg().Path()+"."+obj.Name())
		}
	}
	return name
}

func isInvalid(t types.Type) bool {
	if sig, ok := t.(*types.Signature); ok {
		for _, tuple := range []*types.Tuple{sig.Params(), sig.Results()} {
			for v := range tuple.Variables() {
				if isInvalid(v.Type()) {
					return true
				}
			}
		}
	}
	return t.Underlying() == types.Typ[types.Invalid] || strings.Contains(t.String(), "invalid type")
}

// checkOwn type-checks one of the user's packages, and publishes it. If that
// fails it tries again in a session of its own, so that the verdict does not
// depend on which other packages happened to need checking.
func (s *session) checkOwn(u *unit) *checked {
	c := s.check(u, u.source.Read())
	c.flawed = c.flawed || !c.ok()
	s.publish(u, c)
	if c.ok() {
		return c
	}
	alone, err := s.sessionFor(s.ctx, []*unit{u}, c.invalid != "")
	if err != nil {
		return nil
	}
	if c = alone.check(u, u.source.Read()); c.ok() {
		return c
	}
	if u.broken() != nil { // cgo failed on a dependency
		return nil
	}
	errs := alone.dependencyErrors(u)
	if c.invalid != "" {
		errs = append(errs, Error{Package: u.path, Message: "it uses " + c.invalid + ", which has errors"})
	}
	errs = append(errs, c.errs...)
	u.fail(append(errs[:min(len(errs), mostErrors)], s.versionNote(u)...)...)
	return nil
}

// dependencyErrors looks for syntax errors in the packages that u imports from
// a vendor folder or a replacement, where cutting them down may have hidden one.
func (s *session) dependencyErrors(u *unit) (errs []Error) {
	for _, dep := range u.deps {
		if !dep.own && !dep.fixed {
			_, found := s.parse(dep, dep.text, parser.SkipObjectResolution)
			errs = append(errs, found...)
		}
	}
	return errs
}

// checkAll type-checks those of the user's packages that are in todo, in import
// order and on all cores, and hands each healthy one to use. Syntax is held for
// only as many packages as there are cores, unless use keeps it.
func (g *graph) checkAll(ctx context.Context, todo []*unit, use func(*unit, *checked)) error {
	s, err := g.sessionFor(ctx, todo, false)
	if err != nil {
		return err
	}
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	settled := map[*unit]chan struct{}{} // closed once it is known whether it is broken
	for _, u := range g.units {
		settled[u] = make(chan struct{})
	}
	pending := map[*unit]bool{}
	for _, u := range todo {
		pending[u] = true
	}
	var wg sync.WaitGroup
	for _, u := range g.units {
		wg.Go(func() {
			for _, dep := range u.deps {
				<-settled[dep]
			}
			if u.broken() != nil || !pending[u] {
				close(settled[u])
				return
			}
			s.importAll(u.deps)
			cores <- struct{}{}
			defer func() { <-cores }()
			c := s.checkOwn(u)
			close(settled[u])
			if c != nil && ctx.Err() == nil {
				use(u, c)
			}
		})
	}
	return await(ctx, wg.Wait)
}

// await runs work, but returns as soon as ctx ends: the type checker cannot be
// interrupted, and a large package takes seconds.
func await(ctx context.Context, work func()) error {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	return ctx.Err()
}

// catch runs work, and returns the value of its panic, if any.
func catch(work func()) (failure any) {
	defer func() { failure = recover() }()
	work()
	return nil
}
