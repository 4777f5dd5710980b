package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// trail is the syntax that goes into some values: their expressions, what is
// assigned to the variables and fields in those, the statements that adjust
// them, and what the user's functions return to them. Fixers search it for the
// line that sets up a library.
type trail []node

// trail follows values back to where they are made.
func (prog *program) trail(seeds ...node) (t trail) {
	seen := map[ast.Node]bool{}
	var follow func(n node)
	follow = func(n node) {
		if !n.ok() || seen[n.Node] {
			return
		}
		seen[n.Node] = true
		t = append(t, n)
		switch n.Node.(type) {
		case *ast.FuncLit:
		case *ast.Ident, *ast.SelectorExpr:
			for _, source := range prog.sources(n) {
				follow(source)
			}
			if sel, ok := n.Node.(*ast.SelectorExpr); ok && (!isField(n.object()) || !prog.owns(n.object())) {
				follow(n.to(sel.X))
			}
		default:
			for child := range n.cursor.Children() {
				follow(node{child.Node(), n.file, child})
			}
		}
	}
	for _, seed := range seeds {
		follow(seed)
	}
	return t
}

// sources returns what gives a name its value.
func (prog *program) sources(name node) (sources []node) {
	switch obj := name.object().(type) {
	case *types.Func:
		return returns(prog.declarationOf(obj))
	case *types.Var:
		if _, basic := obj.Type().Underlying().(*types.Basic); basic || isContext(obj.Type()) {
			return nil
		}
		for _, mention := range prog.mentions(name) {
			sources = append(sources, mention.assigned())
			// As in b.Interval = x or c.SetTimeout(d).
			if stmt := mention.statement(); (is[*ast.ExprStmt](stmt) || is[*ast.AssignStmt](stmt)) &&
				stmt.Pos() == mention.Pos() && is[*ast.SelectorExpr](mention.parent()) {
				sources = append(sources, stmt)
			}
		}
	}
	return sources
}

// mentions returns each place that declares or uses the variable or field of a name.
func (prog *program) mentions(name node) (found []node) {
	obj := name.object()
	if obj == nil || obj.Pkg() == nil {
		return nil
	}
	collect := func(within node, same func(types.Object) bool) {
		for n, id := range all[*ast.Ident](within) {
			if id.Name == obj.Name() && n.object() != nil && same(n.object()) {
				found = append(found, n.qualified())
			}
		}
	}
	if !isField(obj) && fullName(obj) == "" {
		collect(name.declaration(), func(other types.Object) bool { return other == obj })
		return found
	}
	if !prog.owns(obj) {
		return nil
	}
	for f := range prog.each(func(pkg *Package, _ *ast.File) bool { return obj.Exported() || pkg == name.file.Package }) {
		if !strings.Contains(f.text, obj.Name()) {
			continue
		}
		// Each package may have been checked against its own copy of the others.
		collect(f.node(), func(other types.Object) bool {
			return other == obj || f.Package != name.file.Package && other.Pkg() != nil && other.Pkg().Path() == obj.Pkg().Path() &&
				isField(other) == isField(obj) && fullName(other) == fullName(obj) && other.Type().String() == obj.Type().String()
		})
	}
	return found
}

// owns reports whether an object is declared in one of the user's packages.
func (prog *program) owns(obj types.Object) bool {
	return obj.Pkg() != nil && slices.ContainsFunc(prog.packages, func(pkg Package) bool { return pkg.Types.Path() == obj.Pkg().Path() })
}

func isField(obj types.Object) bool {
	v, ok := obj.(*types.Var)
	return ok && v.IsField()
}

// declarationOf returns the declaration of one of the user's functions.
func (prog *program) declarationOf(fn types.Object) node {
	for f := range prog.each(func(pkg *Package, _ *ast.File) bool {
		return fn != nil && fn.Pkg() != nil && pkg.Types.Path() == fn.Pkg().Path()
	}) {
		for _, decl := range f.syntax.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Name.Name == fn.Name() && fullName(f.Info.Defs[decl.Name]) == fullName(fn) {
				return f.node().to(decl)
			}
		}
	}
	return node{}
}

// returns lists the return statements of a function itself.
func returns(fn node) (found []node) {
	for ret := range all[*ast.ReturnStmt](fn) {
		if ret.function().Node == fn.Node {
			found = append(found, ret)
		}
	}
	return found
}

// sides returns the targets and the values of an assignment, a declaration or a field in a literal.
func (n node) sides() (targets, values []ast.Expr) {
	switch syntax := n.Node.(type) {
	case *ast.AssignStmt:
		return syntax.Lhs, syntax.Rhs
	case *ast.KeyValueExpr:
		return []ast.Expr{syntax.Key}, []ast.Expr{syntax.Value}
	case *ast.ValueSpec:
		for _, name := range syntax.Names {
			targets = append(targets, name)
		}
		return targets, syntax.Values
	}
	return nil, nil
}

// assigned returns the value that a target is given where it stands.
func (n node) assigned() node {
	targets, values := n.parent().sides()
	if i := slices.IndexFunc(targets, func(e ast.Expr) bool { return e == n.Node }); i >= 0 && len(values) > 0 {
		return n.to(values[min(i, len(values)-1)])
	}
	return node{}
}

// targets returns what a value is assigned to where it stands.
func (n node) targets() (found []node) {
	targets, values := n.parent().sides()
	i := slices.IndexFunc(values, func(e ast.Expr) bool { return e == n.Node })
	for k, target := range targets {
		if i == k || i == 0 && len(values) == 1 {
			found = append(found, n.to(target))
		}
	}
	return found
}

// target is targets for a single value.
func (n node) target() node { return only(n.targets()) }

// only returns the node of a list that has just one.
func only(nodes []node) node {
	if len(nodes) != 1 {
		return node{}
	}
	return nodes[0]
}

// filter returns the nodes that satisfy keep.
func filter(nodes []node, keep func(node) bool) (kept []node) {
	for _, n := range nodes {
		if keep(n) {
			kept = append(kept, n)
		}
	}
	return kept
}

// value returns what a variable holds, if it is assigned just once.
func (prog *program) value(name node) node {
	return only(filter(prog.mentions(name), func(n node) bool { return n.assigned().ok() })).assigned()
}

// calls returns the calls of some functions.
func (t trail) calls(names ...string) []node {
	return filter(t, func(n node) bool { return n.calls(names...) })
}

// literals returns the composite literals of a type.
func (t trail) literals(name string) []node {
	return filter(t, func(n node) bool { return is[*ast.CompositeLit](n) && typeName(n.typ()) == name })
}

// settings returns the values that are given to a field of a type.
func (t trail) settings(owner, field string) (values []node) {
	for _, n := range t {
		value := n.field(field)
		if sel, ok := n.Node.(*ast.SelectorExpr); ok && sel.Sel.Name == field {
			value, n = n.assigned(), n.to(sel.X)
		}
		if value.ok() && typeName(n.typ()) == owner {
			values = append(values, value)
		}
	}
	return values
}

// around returns the simple statement or the variable's declaration at a position.
func (prog *program) around(pos ir.Pos) node {
	n := prog.at(pos)
	for n.ok() && !is[ast.Stmt](n) && !is[*ast.ValueSpec](n) {
		n = n.parent()
	}
	if is[*ast.BlockStmt](n) || n.isLoop() || is[*ast.IfStmt](n) {
		return node{}
	}
	return n
}

// isPure reports whether an expression can be evaluated again, or elsewhere, with no effect.
func (n node) isPure() bool {
	return n.ok() && !n.has(func(n node) bool {
		switch syntax := n.Node.(type) {
		case *ast.CallExpr:
			return !n.file.Info.Types[syntax.Fun].IsType() && !n.calls("fmt.Sprintf", "net/url.URL.String", "net/url.PathEscape", "net/url.QueryEscape")
		case *ast.UnaryExpr:
			return syntax.Op == token.ARROW
		}
		return false
	})
}

// movesTo reports whether each name in an expression means the same at another place in its file.
func (n node) movesTo(place node) bool {
	return n.ok() && n.file == place.file && !n.has(func(name node) bool {
		obj := name.object()
		return is[*ast.Ident](name) && name.qualified().Node == name.Node && obj != nil && !isField(obj) && !n.declares(obj) && !place.sees(obj)
	})
}

// leadIn returns the statement that evaluates an expression, if code put ahead
// of that statement may declare variables, and runs once just before the expression.
func (n node) leadIn() node {
	stmt := n.statement()
	if !stmt.ok() || stmt.function().Node != n.function().Node {
		return node{}
	}
	switch syntax := stmt.Node.(type) {
	case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.DeclStmt:
	case *ast.IfStmt:
		if syntax.Init != nil && !stmt.to(syntax.Init).contains(n) || n.Pos() > syntax.Body.Pos() {
			return node{}
		}
	default:
		return node{}
	}
	if !stmt.canDeclare() {
		return node{}
	}
	return stmt
}

// canDeclare reports whether no goto would jump over a declaration ahead of a statement.
func (n node) canDeclare() bool {
	return !n.function().has(func(jump node) bool {
		branch, ok := jump.Node.(*ast.BranchStmt)
		if !ok || branch.Tok != token.GOTO {
			return false
		}
		label := jump.to(branch.Label).object()
		return n.parent().declares(label) && label.Pos() > n.Pos()
	})
}
