package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// createImports adds a package's imports to a program, with only the functions
// and variables that it uses. Given no syntax, go/ssa would create all their
// members, which takes longer than building the package itself.
func createImports(prog *ssa.Program, pkg *types.Package, uses *types.Info) {
	files := map[*types.Package]*ast.File{}
	for _, imported := range pkg.Imports() {
		files[imported] = &ast.File{}
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	declared := map[types.Object]bool{}
	for name, obj := range uses.Uses {
		file := files[obj.Pkg()]
		if file == nil || obj.Parent() != obj.Pkg().Scope() || declared[obj] {
			continue
		}
		declared[obj], info.Defs[name] = true, obj
		switch obj.(type) {
		case *types.Func:
			file.Decls = append(file.Decls, &ast.FuncDecl{Name: name})
		case *types.Var:
			file.Decls = append(file.Decls, &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}}}})
		}
	}
	for imported, file := range files {
		prog.CreatePackage(imported, []*ast.File{file}, info, true)
	}
}
