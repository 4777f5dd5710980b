package fix

import (
	"go/ast"
	"go/token"
	"iter"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/reslint/reslint/internal/ir"
)

// program is the code that fixes can see.
type program struct {
	packages []Package
	editable func(file string) bool
	partial  bool // other packages, which are out of sight, may use these
	files    map[*ast.File]*file
}

// file is one source file, ready to be searched.
type file struct {
	*Package
	name   string
	text   string
	syntax *ast.File
	tokens *token.File
	root   inspector.Cursor
}

// open returns a file, or nil if its text is not what was parsed, as with cgo.
func (prog *program) open(pkg *Package, syntax *ast.File) *file {
	if f, ok := prog.files[syntax]; ok {
		return f
	}
	if prog.files == nil {
		prog.files = map[*ast.File]*file{}
	}
	tokens := pkg.Fset.File(syntax.FileStart)
	var f *file
	if text, err := pkg.ReadFile(tokens.Name()); err == nil && len(text) == tokens.Size() {
		root, _ := inspector.New([]*ast.File{syntax}).Root().FirstChild()
		f = &file{Package: pkg, name: tokens.Name(), text: string(text), syntax: syntax, tokens: tokens, root: root}
	}
	prog.files[syntax] = f
	return f
}

// each yields the files that satisfy keep.
func (prog *program) each(keep func(*Package, *ast.File) bool) iter.Seq[*file] {
	return func(yield func(*file) bool) {
		for i := range prog.packages {
			pkg := &prog.packages[i]
			for _, syntax := range pkg.Files {
				if !keep(pkg, syntax) {
					continue
				}
				if f := prog.open(pkg, syntax); f != nil && !yield(f) {
					return
				}
			}
		}
	}
}

// at returns the innermost node at a position.
func (prog *program) at(pos ir.Pos) node {
	for f := range prog.each(func(pkg *Package, syntax *ast.File) bool { return pkg.Fset.File(syntax.FileStart).Name() == pos.File }) {
		if pos.Line >= 1 && pos.Line <= f.tokens.LineCount() {
			start := f.tokens.LineStart(pos.Line) + token.Pos(pos.Col-1)
			if cursor, ok := f.root.FindByPos(start, start+1); ok {
				return node{cursor.Node(), f, cursor}
			}
		}
	}
	return node{}
}

// callAt returns the call that a path places at pos: at its start or, in a
// chain, at its method's name.
func (prog *program) callAt(pos ir.Pos) node {
	n := prog.at(pos)
	for ; n.ok(); n = n.parent() {
		switch up := n.parent().Node.(type) {
		case *ast.CallExpr:
			if up.Fun == n.Node {
				return n.parent()
			}
			return node{}
		case *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr, *ast.ParenExpr, *ast.FuncLit, *ast.FuncType:
		default:
			return node{}
		}
	}
	return n
}

// references yields each use of a package-level name or a method, as fullName spells it.
func (prog *program) references(name string) iter.Seq[node] {
	short := name[strings.LastIndexByte(name, '.')+1:]
	return func(yield func(node) bool) {
		for f := range prog.each(func(*Package, *ast.File) bool { return true }) {
			if !strings.Contains(f.text, short) {
				continue
			}
			for n, id := range all[*ast.Ident](f.node()) {
				if id.Name == short && fullName(f.Info.Uses[id]) == name && !yield(n.qualified()) {
					return
				}
			}
		}
	}
}

func (f *file) node() node { return node{f.syntax, f, f.root} }

func (f *file) offset(pos token.Pos) int { return f.tokens.Offset(pos) }

func (f *file) line(pos token.Pos) int { return f.tokens.PositionFor(pos, false).Line }
