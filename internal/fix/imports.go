package fix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/finding"
)

// pkg returns the name by which code at a node can use a package, and imports
// the package if that name ends up being used.
func (j *job) pkg(at node, importPath string) string {
	for _, spec := range at.file.syntax.Imports {
		if name := at.file.Info.PkgNameOf(spec); name != nil && name.Imported().Path() == importPath && at.lookup(name.Name()) == name {
			return name.Name()
		}
	}
	d := j.draft(at.file)
	if d.imports[importPath] == "" {
		name := defaultName(importPath)
		// A name that is new to the file can shadow nothing, and nothing shadows it.
		taken := func(name string) bool {
			return at.file.Types.Scope().Lookup(name) != nil || at.lookup(name) != nil || at.declaration().mentions(name) ||
				slices.Contains(slices.Collect(maps.Values(d.imports)), name)
		}
		if taken(name) {
			name = unique(aliasPrefix(importPath)+name, taken)
		}
		d.imports[importPath] = name
	}
	return d.imports[importPath]
}

// member returns the code for a name in a package that the user's code already depends on.
func (j *job) member(at node, pkg *types.Package, name string) string {
	if pkg == at.file.Types {
		return name
	}
	return j.pkg(at, pkg.Path()) + "." + name
}

// defaultName guesses a package's name from its path, as goimports does.
func defaultName(importPath string) string {
	name := path.Base(strings.TrimSuffix(majorVersion.ReplaceAllString(importPath, "$1"), "/"))
	return strings.NewReplacer("-", "", ".", "").Replace(strings.TrimSuffix(strings.TrimPrefix(name, "go-"), "-go"))
}

func aliasPrefix(importPath string) string {
	switch {
	case strings.HasPrefix(importPath, RuntimeModule):
		return "res"
	case strings.HasPrefix(importPath, "math/"):
		return "math"
	case isStandard(importPath):
		return "std"
	}
	return ""
}

func isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

// importEdits adds the imports that a file needs once it reads as edited, and
// drops those that it no longer does. Each import is an edit of its own, the
// same whichever fix makes it, so that drivers can merge fixes.
func (d *draft) importEdits(f *file, edited string) (edits []finding.Edit, err error) {
	syntax, err := parser.ParseFile(token.NewFileSet(), f.name, edited, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	used := map[string]bool{}
	for n := range ast.Preorder(syntax) {
		if sel, ok := n.(*ast.SelectorExpr); ok {
			used[types.ExprString(sel.X)] = true
		}
	}
	for _, importPath := range slices.Sorted(maps.Keys(d.imports)) {
		if name := d.imports[importPath]; used[name] {
			edits = append(edits, f.addImport(name, importPath))
		}
	}
	for _, spec := range f.syntax.Imports {
		name := f.Info.PkgNameOf(spec)
		if name == nil || used[name.Name()] || name.Name() == "_" || name.Name() == "." {
			continue
		}
		gone := f.node().to(spec)
		if decl := gone.parent(); !decl.Node.(*ast.GenDecl).Lparen.IsValid() {
			gone = decl
		}
		start, end := f.wholeLines(f.offset(gone.Pos()), f.offset(f.pastComment(gone.End())))
		edits = append(edits, finding.Edit{File: f.name, Start: start, End: end})
	}
	return edits, nil
}

// addImport puts an import in order among those of its kind, standard or not.
func (f *file) addImport(name, importPath string) finding.Edit {
	spec, nl := strconv.Quote(importPath), f.newline()
	if name != defaultName(importPath) {
		spec = name + " " + spec
	}
	insert := func(pos token.Pos, text string) finding.Edit {
		return finding.Edit{File: f.name, Start: f.offset(pos), End: f.offset(pos), Text: text}
	}
	lineOf := func(pos token.Pos, down int) token.Pos { return f.tokens.LineStart(f.line(pos) + down) }
	var last ast.Node
	for _, decl := range f.syntax.Decls {
		block, ok := decl.(*ast.GenDecl)
		if !ok || block.Tok != token.IMPORT {
			break
		}
		if last = block; len(block.Specs) == 0 || !block.Lparen.IsValid() ||
			f.line(block.Lparen) == f.line(block.Specs[0].Pos()) || f.line(block.Rparen) == f.line(block.Specs[len(block.Specs)-1].End()) {
			continue
		}
		at := token.NoPos
		for _, s := range block.Specs {
			s := s.(*ast.ImportSpec)
			other, _ := strconv.Unquote(s.Path.Value)
			switch {
			case isStandard(other) != isStandard(importPath):
			case other < importPath:
				at = lineOf(s.End(), 1)
			case at.IsValid():
				return insert(at, "\t"+spec+nl)
			case s.Doc != nil:
				return insert(lineOf(s.Doc.Pos(), 0), "\t"+spec+nl)
			default:
				return insert(lineOf(s.Pos(), 0), "\t"+spec+nl)
			}
		}
		switch {
		case at.IsValid():
			return insert(at, "\t"+spec+nl)
		case isStandard(importPath):
			return insert(lineOf(block.Lparen, 1), "\t"+spec+nl+nl)
		}
		return insert(lineOf(block.Rparen, 0), nl+"\t"+spec+nl)
	}
	if last == nil {
		return insert(f.pastComment(f.syntax.Name.End()), nl+nl+"import "+spec)
	}
	return insert(f.pastComment(last.End()), nl+"import "+spec)
}
