// Package source reads the code that findings point at.
package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// BOM is the byte order mark. Columns and offsets count it, as go/token does.
const BOM = "\uFEFF"

// Files reads and parses each file once, when it is first needed. The zero
// value is ready to use.
type Files struct {
	files map[string]*File
}

// File is the text of one source file.
type File struct {
	Text string

	lines  *token.File
	syntax *ast.File
}

// Get returns a file. One that cannot be read is empty: a finding is worth
// showing even without its code.
func (fs *Files) Get(name string) *File {
	if f, ok := fs.files[name]; ok {
		return f
	}
	data, _ := os.ReadFile(name)
	f := &File{Text: string(data), lines: token.NewFileSet().AddFile(name, -1, len(data))}
	if len(data) > 0 {
		f.lines.SetLinesForContent(data)
	}
	if fs.files == nil {
		fs.files = map[string]*File{}
	}
	fs.files[name] = f
	return f
}

// Start returns the offset at which a line begins.
func (f *File) Start(line int) int {
	if line < 1 || line > f.lines.LineCount() {
		return len(f.Text)
	}
	return f.lines.Offset(f.lines.LineStart(line))
}

// Line returns a line without its ending.
func (f *File) Line(line int) string {
	return strings.TrimPrefix(strings.TrimRight(f.Text[f.Start(line):f.Start(line+1)], "\r\n"), BOM)
}

// Before returns the text of a line that precedes a column.
func (f *File) Before(line, col int) string {
	text := f.Text[f.Start(line):f.Start(line+1)]
	return strings.TrimPrefix(text[:min(max(col-1, 0), len(text))], BOM)
}

// Pos returns the place of an offset.
func (f *File) Pos(offset int) ir.Pos {
	if offset == len(f.Text) && strings.HasSuffix(f.Text, "\n") {
		return ir.Pos{File: f.lines.Name(), Line: f.lines.LineCount() + 1, Col: 1}
	}
	p := f.lines.Position(f.lines.Pos(offset))
	return ir.Pos{File: p.Filename, Line: p.Line, Col: p.Column}
}

// Anchor identifies a line in a way that outlasts edits elsewhere in the file:
// by the name of the declaration around it, and its code without comments or
// alignment.
func (f *File) Anchor(line int) (decl, code string) {
	code = f.Line(line)
	for _, group := range f.parse().Comments {
		for _, c := range group.List {
			if f.line(c.Pos()) == line {
				code = strings.Replace(code, c.Text, "", 1)
			}
		}
	}
	ast.Inspect(f.parse(), func(n ast.Node) bool {
		if n == nil || line < f.line(n.Pos()) || line > f.line(n.End()) {
			return false
		}
		switch n := n.(type) {
		case *ast.FuncDecl:
			decl = n.Name.Name
			if n.Recv.NumFields() > 0 {
				decl = strings.TrimPrefix(types.ExprString(n.Recv.List[0].Type), "*") + "." + decl
			}
		case *ast.ValueSpec:
			decl = n.Names[0].Name
		}
		return decl == ""
	})
	return decl, strings.Join(strings.Fields(code), " ")
}

// LiteralEnd returns the last line of the composite literals that begin on a
// line, or the line itself.
func (f *File) LiteralEnd(line int) int {
	end := line
	for n := range ast.Preorder(f.parse()) {
		if lit, ok := n.(*ast.CompositeLit); ok && f.line(lit.Pos()) == line {
			end = max(end, f.line(lit.End()))
		}
	}
	return end
}

// parse gives as much of the syntax as there is: the driver reports errors.
func (f *File) parse() *ast.File {
	if f.syntax == nil {
		f.syntax, _ = parser.ParseFile(token.NewFileSet(), "", f.Text, parser.ParseComments|parser.SkipObjectResolution)
	}
	return f.syntax
}

// line works on positions in the syntax, as each file is first in its FileSet.
func (f *File) line(p token.Pos) int { return f.lines.Line(p) }
