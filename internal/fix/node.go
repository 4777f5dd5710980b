package fix

import (
	"go/ast"
	"go/constant"
	"go/types"
	"iter"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
	"honnef.co/go/tools/pattern"
)

// node is a piece of syntax that knows its file and its parents. The zero node
// stands for "not found", and most methods pass it on, so that a chain of them
// needs one check at its end.
type node struct {
	ast.Node
	file   *file
	cursor inspector.Cursor
}

func (n node) ok() bool { return n.Node != nil }

func (n node) parent() node {
	if !n.ok() || n.Node == n.file.syntax {
		return node{}
	}
	up := n.cursor.Parent()
	return node{up.Node(), n.file, up}
}

// to returns the node of some other syntax in the same file.
func (n node) to(syntax ast.Node) node {
	if n.ok() && syntax != nil {
		if cursor, ok := n.file.root.FindNode(syntax); ok {
			return node{syntax, n.file, cursor}
		}
	}
	return node{}
}

// is reports whether a node has a type of syntax.
func is[T ast.Node](n node) bool {
	_, ok := n.Node.(T)
	return ok
}

// enclosing returns n or its nearest ancestor that has a type of syntax.
func enclosing[T ast.Node](n node) (node, T) {
	for ; n.ok(); n = n.parent() {
		if syntax, ok := n.Node.(T); ok {
			return n, syntax
		}
	}
	var none T
	return node{}, none
}

// all yields n and the nodes below it that have a type of syntax.
func all[T ast.Node](n node) iter.Seq2[node, T] {
	return func(yield func(node, T) bool) {
		if !n.ok() {
			return
		}
		for cursor := range n.cursor.Preorder() {
			if syntax, ok := cursor.Node().(T); ok && !yield(node{syntax, n.file, cursor}, syntax) {
				return
			}
		}
	}
}

// has reports whether n or any node below it satisfies test.
func (n node) has(test func(node) bool) bool {
	for below := range all[ast.Node](n) {
		if test(below) {
			return true
		}
	}
	return false
}

func (n node) contains(inner node) bool {
	return n.ok() && inner.ok() && n.file == inner.file && n.Pos() <= inner.Pos() && inner.End() <= n.End()
}

// String returns the source of a node.
func (n node) String() string {
	if !n.ok() {
		return ""
	}
	return n.file.text[n.file.offset(n.Pos()):n.file.offset(n.End())]
}

// function returns the innermost function around a node.
func (n node) function() node {
	for n = n.parent(); n.ok() && !is[*ast.FuncDecl](n) && !is[*ast.FuncLit](n); {
		n = n.parent()
	}
	return n
}

// signature returns the type of a function.
func (n node) signature() *types.Signature {
	if decl, ok := n.Node.(*ast.FuncDecl); ok {
		n = n.to(decl.Name)
	}
	sig, _ := n.typ().Underlying().(*types.Signature)
	return sig
}

// body returns the block of a function or a loop.
func (n node) body() node {
	switch syntax := n.Node.(type) {
	case *ast.FuncDecl:
		if syntax.Body != nil {
			return n.to(syntax.Body)
		}
	case *ast.FuncLit:
		return n.to(syntax.Body)
	case *ast.ForStmt:
		return n.to(syntax.Body)
	case *ast.RangeStmt:
		return n.to(syntax.Body)
	}
	return node{}
}

// declaration returns the top-level declaration around a node.
func (n node) declaration() node {
	for n.ok() && !is[*ast.File](n.parent()) {
		n = n.parent()
	}
	return n
}

// statement returns the member of a block that holds a node.
func (n node) statement() node {
	for ; n.ok(); n = n.parent() {
		if stmt, ok := n.Node.(ast.Stmt); ok && slices.Contains(n.parent().statements(), stmt) && n.statements() == nil {
			return n
		}
	}
	return n
}

// statements returns the members of a block or a case.
func (n node) statements() []ast.Stmt {
	switch syntax := n.Node.(type) {
	case *ast.BlockStmt:
		return syntax.List
	case *ast.CaseClause:
		return syntax.Body
	case *ast.CommClause:
		return syntax.Body
	}
	return nil
}

// next returns the statement after this one in its block.
func (n node) next() node {
	if stmt, ok := n.Node.(ast.Stmt); ok {
		list := n.parent().statements()
		if i := slices.Index(list, stmt); i >= 0 && i+1 < len(list) {
			return n.to(list[i+1])
		}
	}
	return node{}
}

func (n node) isLoop() bool { return is[*ast.ForStmt](n) || is[*ast.RangeStmt](n) }

// loop returns the innermost loop around a node, in the same function.
func (n node) loop() node {
	fn := n.function()
	for n = n.parent(); n.ok() && n.Node != fn.Node; n = n.parent() {
		if n.isLoop() {
			return n
		}
	}
	return node{}
}

// qualified returns, for the name in x.name, all of it.
func (n node) qualified() node {
	if sel, ok := n.parent().Node.(*ast.SelectorExpr); ok && sel.Sel == n.Node {
		return n.parent()
	}
	return n
}

// typ returns the type of an expression, which is invalid if there is none.
func (n node) typ() types.Type {
	if expr, ok := n.Node.(ast.Expr); ok {
		if t := n.file.Info.TypeOf(expr); t != nil {
			return t
		}
	}
	return types.Typ[types.Invalid]
}

// constant returns the value of a constant expression, or nil.
func (n node) constant() constant.Value {
	if expr, ok := n.Node.(ast.Expr); ok {
		return n.file.Info.Types[expr].Value
	}
	return nil
}

// number returns the value of a numeric constant.
func (n node) number() (float64, bool) {
	if v := n.constant(); v != nil && (v.Kind() == constant.Int || v.Kind() == constant.Float) {
		f, _ := constant.Float64Val(v)
		return f, true
	}
	return 0, false
}

// object returns what a name or a selector stands for, or nil.
func (n node) object() types.Object {
	switch syntax := n.Node.(type) {
	case *ast.Ident:
		return n.file.Info.ObjectOf(syntax)
	case *ast.SelectorExpr:
		return n.file.Info.ObjectOf(syntax.Sel)
	}
	return nil
}

// uses returns the names below n that refer to an object.
func (n node) uses(obj types.Object) (uses []node) {
	for use, id := range all[*ast.Ident](n) {
		if obj != nil && n.file.Info.Uses[id] == obj {
			uses = append(uses, use)
		}
	}
	return uses
}

// declares reports whether an object is declared within n.
func (n node) declares(obj types.Object) bool {
	return n.ok() && obj != nil && obj.Pkg() == n.file.Types && n.Pos() <= obj.Pos() && obj.Pos() < n.End()
}

// callee returns the full name of the function that a call calls, or "".
func (n node) callee() string { return fullName(n.calleeObject()) }

func (n node) calleeObject() types.Object {
	if call, ok := n.Node.(*ast.CallExpr); ok {
		return typeutil.Callee(n.file.Info, call)
	}
	return nil
}

func (n node) calls(names ...string) bool { return slices.Contains(names, n.callee()) }

// args returns the arguments of a call.
func (n node) args() (args []node) {
	if call, ok := n.Node.(*ast.CallExpr); ok {
		for _, arg := range call.Args {
			args = append(args, n.to(arg))
		}
	}
	return args
}

// arg returns one argument of a call.
func (n node) arg(i int) node {
	if args := n.args(); i >= 0 && i < len(args) {
		return args[i]
	}
	return node{}
}

// fun returns what a call calls.
func (n node) fun() node {
	if call, ok := n.Node.(*ast.CallExpr); ok {
		return n.to(call.Fun)
	}
	return node{}
}

// receiver returns the x of x.f(...).
func (n node) receiver() node {
	if sel, ok := n.fun().Node.(*ast.SelectorExpr); ok {
		return n.to(sel.X)
	}
	return node{}
}

// field returns the value that a struct literal gives a field.
func (n node) field(name string) node {
	if lit, ok := n.Node.(*ast.CompositeLit); ok {
		for _, elt := range lit.Elts {
			if kv, ok := elt.(*ast.KeyValueExpr); ok && n.to(kv.Key).String() == name {
				return n.to(kv.Value)
			}
		}
	}
	return node{}
}

// shape compiles a pattern in the language of honnef.co/go/tools.
func shape(text string) pattern.Pattern {
	parsed, err := (&pattern.Parser{AllowTypeInfo: true}).Parse(text)
	if err != nil {
		panic(err)
	}
	return parsed
}

// match returns the nodes that a pattern binds, or nil if n has another shape.
func (n node) match(p pattern.Pattern) map[string]node {
	if !n.ok() {
		return nil
	}
	m := &pattern.Matcher{TypesInfo: n.file.Info}
	if !m.Match(p, n.Node) {
		return nil
	}
	bound := map[string]node{}
	for name, value := range m.State {
		if syntax, ok := value.(ast.Node); ok {
			bound[name] = n.to(syntax)
		}
	}
	return bound
}

var majorVersion = regexp.MustCompile(`/v\d+(/|$)`)

func withoutVersion(importPath string) string { return majorVersion.ReplaceAllString(importPath, "$1") }

// fullName spells a package-level name as "net/http.Get", and a method as
// "net/http.Client.Do". It is "" for anything else.
func fullName(obj types.Object) string {
	if obj == nil || obj.Pkg() == nil {
		return ""
	}
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		return typeName(fn.Signature().Recv().Type()) + "." + fn.Name()
	} else if !ok && obj.Parent() != obj.Pkg().Scope() {
		return ""
	}
	return withoutVersion(obj.Pkg().Path()) + "." + obj.Name()
}

// named returns the named type that t is or points to, or nil.
func named(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	n, _ := types.Unalias(t).(*types.Named)
	return n
}

// typeName returns the full name of the type that t is or points to, or "".
func typeName(t types.Type) string {
	if n := named(t); n != nil {
		return fullName(n.Obj())
	}
	return ""
}

func isContext(t types.Type) bool { return typeName(t) == "context.Context" }

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }
