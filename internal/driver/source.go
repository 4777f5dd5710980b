package driver

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// Source is the syntax and the types of one of the user's packages.
type Source struct {
	Path  string
	Fset  *token.FileSet
	Files []*ast.File // with comments; for a file that uses cgo, its translation
	Types *types.Package
	Info  *types.Info
}

// Check type-checks the packages that match opts.Patterns, under opts.Overlay,
// and returns the healthy ones. It takes little longer than go list.
//
// An imported package holds only the declarations and methods that the
// matching ones reach.
func Check(ctx context.Context, opts Options) ([]*Source, []Error, error) {
	g, err := newGraph(ctx, opts, false)
	if err != nil {
		return nil, nil, err
	}
	g.scopes = true
	g.prepareCgo(ctx)
	todo := slices.DeleteFunc(slices.Clone(g.units), func(u *unit) bool { return !u.matched })
	sources := make([]*Source, len(todo))
	if err := g.checkAll(ctx, todo, func(u *unit, c *checked) { sources[slices.Index(todo, u)] = &c.Source }); err != nil {
		return nil, nil, err
	}
	return slices.DeleteFunc(sources, func(s *Source) bool { return s == nil }), g.Errors(), nil
}
