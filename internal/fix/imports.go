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
		// The name suits all of the file, so that every fix chooses the same.
		taken := func(name string) bool {
			return at.file.Types.Scope().Lookup(name) != nil || declaredIn(at.file.Info.Scopes[at.file.syntax], name) ||
				slices.Contains(slices.Collect(maps.Values(d.imports)), name)
		}
		if taken(name) {
			name = unique(aliasPrefix(importPath)+name, taken)
		}
		d.imports[importPath] = name
	}
	return d.imports[importPath]
}

// declaredIn reports whether a scope, or any within it, declares a name.
func declaredIn(scope *types.Scope, name string) bool {
	return scope.Lookup(name) != nil || slices.ContainsFunc(slices.Collect(scope.Children()), func(inner *types.Scope) bool { return declaredIn(inner, name) })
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
	name := path.Base(withoutVersion(importPath))
	return strings.NewReplacer("-", "", ".", "").Replace(strings.TrimSuffix(strings.TrimPrefix(name, "go-"), "-go"))
}

func aliasPrefix(importPath string) string {
	switch {
	case strings.HasPrefix(importPath, RuntimeModule):
		return "res"
	case isStandard(importPath) && strings.Contains(importPath, "/"):
		return importPath[:strings.IndexByte(importPath, '/')]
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
			edits = union(edits, f.addImport(name, importPath))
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
func (f *file) addImport(name, importPath string) []finding.Edit {
	spec := strconv.Quote(importPath)
	if name != defaultName(importPath) {
		spec = name + " " + spec
	}
	var last *ast.GenDecl
	for _, decl := range f.syntax.Decls {
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.IMPORT {
			last = gen
			if n := len(gen.Specs); gen.Lparen.IsValid() && n > 0 && f.line(gen.Lparen) < f.line(gen.Specs[0].Pos()) && f.line(gen.Specs[n-1].End()) < f.line(gen.Rparen) {
				return f.joinBlock(gen, importPath, spec)
			}
		}
	}
	if last == nil {
		return []finding.Edit{f.edit(f.pastComment(f.syntax.Name.End()), 0, "\n\nimport "+spec)}
	}
	if last.Lparen.IsValid() || !strings.HasPrefix(f.text[f.offset(last.End()):], f.newline()) {
		return []finding.Edit{f.edit(f.pastComment(last.End()), 0, "\nimport "+spec)}
	}
	// A lone import becomes a block.
	lone := last.Specs[0].(*ast.ImportSpec)
	other, _ := strconv.Unquote(lone.Path.Value)
	edits := []finding.Edit{f.edit(lone.Pos()-1, 1, " (\n\t"), f.edit(lone.End(), len(f.newline()), "\n)\n")}
	gap := ""
	if isStandard(other) != isStandard(importPath) {
		gap = "\n"
	}
	if gap == "" && importPath < other || gap != "" && isStandard(importPath) {
		return append(edits, f.edit(lone.Pos(), 0, spec+gap+"\n\t"))
	}
	return append(edits, f.edit(lone.End(), 0, gap+"\n\t"+spec))
}

func (f *file) joinBlock(block *ast.GenDecl, importPath, spec string) []finding.Edit {
	lineOf := func(pos token.Pos, down int) token.Pos { return f.tokens.LineStart(f.line(pos) + down) }
	at, line := token.NoPos, "\t"+spec+"\n"
	for _, s := range block.Specs {
		s := s.(*ast.ImportSpec)
		switch other, _ := strconv.Unquote(s.Path.Value); {
		case isStandard(other) != isStandard(importPath):
		case other < importPath:
			at = lineOf(s.End(), 1)
		case !at.IsValid() && s.Doc != nil:
			at = lineOf(s.Doc.Pos(), 0)
		case !at.IsValid():
			at = lineOf(s.Pos(), 0)
		}
	}
	if at.IsValid() {
		return []finding.Edit{f.edit(at, 0, line)}
	}
	// The blank line of a new group is an edit apart, so that its members share one.
	if at = lineOf(block.Lparen, 1); isStandard(importPath) {
		return []finding.Edit{f.edit(at, 0, line), f.edit(at, 1, "\n"+strings.Trim(f.text[f.offset(at):][:1], "\r"))}
	}
	at = lineOf(block.Rparen, 0)
	return []finding.Edit{f.edit(at-token.Pos(len(f.newline())), len(f.newline()), "\n\n"), f.edit(at, 0, line)}
}

// edit replaces some bytes with a text, in the file's own line ends.
func (f *file) edit(at token.Pos, length int, text string) finding.Edit {
	return finding.Edit{File: f.name, Start: f.offset(at), End: f.offset(at) + length, Text: strings.ReplaceAll(text, "\n", f.newline())}
}
