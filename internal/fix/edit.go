package fix

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/source"
)

// draft is what a job means to do to one file. Its edits need no indentation:
// finish formats the declarations that they touch.
type draft struct {
	edits   []finding.Edit
	imports map[string]string // names to import, by path
	helpers map[string]string // declarations to add, by name
	names   map[node][]string // that the edits declare, by top-level declaration
}

// change is a finished fix.
type change struct {
	finding.Fix
	fixer  int               // its place among those of the rule
	texts  map[string]string // of the files that it edits
	claims []string          // the declarations that it edits or adds
}

func (j *job) draft(f *file) *draft {
	if j.drafts[f] == nil {
		j.drafts[f] = &draft{imports: map[string]string{}, helpers: map[string]string{}, names: map[node][]string{}}
	}
	return j.drafts[f]
}

func (j *job) splice(f *file, start, end token.Pos, text string) {
	d := j.draft(f)
	if e := (finding.Edit{File: f.name, Start: f.offset(start), End: f.offset(end), Text: text}); !slices.Contains(d.edits, e) {
		d.edits = append(d.edits, e)
	}
}

func (j *job) replace(n node, text string) { j.splice(n.file, n.Pos(), n.End(), text) }

// wrap puts text on both sides of an expression.
func (j *job) wrap(n node, before, after string) {
	j.splice(n.file, n.Pos(), n.Pos(), before)
	j.splice(n.file, n.End(), n.End(), after)
}

// before adds statements ahead of a statement and of the comment on it.
func (j *job) before(stmt node, text string) {
	f, at := stmt.file, stmt.Pos()
	for _, group := range f.syntax.Comments {
		ownLine := strings.TrimSpace(f.text[f.offset(f.tokens.LineStart(f.line(group.Pos()))):f.offset(group.Pos())]) == ""
		if ownLine && f.line(group.End())+1 == f.line(stmt.Pos()) {
			at = group.Pos()
		}
	}
	j.splice(f, at, at, text+"\n")
}

// after adds statements behind a statement and the comment on its last line.
func (j *job) after(stmt node, text string) {
	at := stmt.file.pastComment(stmt.End())
	j.splice(stmt.file, at, at, "\n"+text)
}

// atStart adds statements at the start of a block.
func (j *job) atStart(block node, text string) {
	at := block.file.pastComment(block.Pos() + 1)
	if block.file.line(block.Pos()) == block.file.line(block.End()) {
		text += "\n"
	}
	j.splice(block.file, at, at, "\n"+text)
}

// pastComment returns the end of the line if only a comment follows pos on it, and else pos.
func (f *file) pastComment(pos token.Pos) token.Pos {
	rest, _, _ := strings.Cut(f.text[f.offset(pos):], "\n")
	if strings.HasPrefix(strings.TrimSpace(rest), "//") {
		return pos + token.Pos(len(strings.TrimSuffix(rest, "\r")))
	}
	return pos
}

// remove deletes a statement, and its line if nothing else is on it.
func (j *job) remove(stmt node) {
	f := stmt.file
	start, end := f.wholeLines(f.offset(stmt.Pos()), f.offset(stmt.End()))
	j.splice(f, f.tokens.Pos(start), f.tokens.Pos(end), "")
}

// wholeLines widens a span to its lines, if there is only space around it.
func (f *file) wholeLines(start, end int) (int, int) {
	from := strings.LastIndexByte(f.text[:start], '\n') + 1
	to := end + strings.IndexByte(f.text[end:], '\n') + 1
	if to > end && strings.TrimSpace(f.text[from:start]+f.text[end:to]) == "" {
		return from, to
	}
	return start, end
}

// extend adds an item to the arguments of a call or the elements of a literal,
// and reports whether it could.
func (j *job) extend(n node, item string) bool {
	var items []ast.Expr
	switch syntax := n.Node.(type) {
	case *ast.CallExpr:
		if _, several := n.arg(0).typ().(*types.Tuple); several {
			return false
		}
		if items = syntax.Args; syntax.Ellipsis.IsValid() {
			return false
		}
	case *ast.CompositeLit:
		if items = syntax.Elts; len(items) > 0 && !is[*ast.KeyValueExpr](n.to(items[0])) {
			return false
		}
	default:
		return false
	}
	f, closing := n.file, n.End()-1
	switch last := len(items) - 1; {
	case last < 0 && f.line(n.Pos()) == f.line(closing):
		j.splice(f, closing, closing, item)
	case last < 0 || f.line(items[last].End()) < f.line(closing):
		j.splice(f, closing, closing, item+",\n")
	default:
		j.splice(f, items[last].End(), items[last].End(), ", "+item)
	}
	return true
}

// setField gives a field of a struct literal a value, in place of none or of a constant.
func (j *job) setField(lit node, name, value string) bool {
	old := lit.field(name)
	if !old.ok() {
		return is[*ast.CompositeLit](lit) && j.extend(lit, name+": "+value)
	}
	j.replace(old, value)
	return old.constant() != nil || old.String() == "nil"
}

// finish turns the drafts into formatted edits. It returns nil if any of them
// is in a file that must not change.
func (j *job) finish(title string, fixer int) *change {
	c := &change{Fix: finding.Fix{Title: title}, fixer: fixer, texts: map[string]string{}}
	for f, d := range j.drafts {
		if len(d.edits) == 0 {
			continue
		}
		if ast.IsGenerated(f.syntax) || !j.editable(f.name) {
			return nil
		}
		edits, err := d.formatted(f)
		if err != nil {
			return nil
		}
		c.Edits = append(c.Edits, edits...)
		c.texts[f.name] = f.text
		for name := range d.helpers {
			c.claims = append(c.claims, f.Types.Path()+"."+name)
		}
		for _, e := range d.edits {
			at := f.tokens.Pos(e.Start)
			decl := slices.IndexFunc(f.syntax.Decls, func(decl ast.Decl) bool { return at <= decl.End() })
			c.claims = append(c.claims, fmt.Sprint(f.name, "#", decl))
		}
	}
	if slices.SortStableFunc(c.Edits, compareEdits); len(c.Edits) == 0 || overlap(c.Edits) {
		return nil
	}
	return c
}

// formatted returns a draft's edits as gofmt would write them. The rest of the
// file is left as it is, formatted or not.
func (d *draft) formatted(f *file) (edits []finding.Edit, err error) {
	slices.SortStableFunc(d.edits, compareEdits)
	if overlap(d.edits) {
		return nil, fmt.Errorf("%s: edits overlap", f.name)
	}
	for _, decl := range f.syntax.Decls {
		start, end := f.offset(decl.Pos()), f.offset(f.pastComment(decl.End()))
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Doc != nil {
			start = f.offset(gen.Doc.Pos())
		}
		var inside []udiff.Edit
		for _, e := range d.edits {
			if start <= e.Start && e.End <= end {
				inside = append(inside, udiff.Edit{Start: e.Start - start, End: e.End - start, New: e.Text})
			}
		}
		if inside == nil {
			continue
		}
		old := f.text[start:end]
		text, err := udiff.Apply(old, inside)
		if err == nil {
			text, err = f.format(text)
		}
		if err != nil {
			return nil, err
		}
		if text == "" { // the blank line after it goes too
			old = f.text[start : len(f.text)-len(strings.TrimLeft(f.text[end:], "\r\n"))]
		}
		for _, e := range udiff.Lines(old, text) {
			edits = append(edits, finding.Edit{File: f.name, Start: start + e.Start, End: start + e.End, Text: e.New})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.helpers)) {
		text, err := f.format(d.helpers[name])
		if err != nil {
			return nil, err
		}
		edits = append(edits, finding.Edit{File: f.name, Start: len(f.text), End: len(f.text), Text: f.newline() + text + f.newline()})
	}
	imports, err := d.importEdits(f, apply(f.text, edits))
	return append(imports, edits...), err
}

// format formats declarations, with the file's own line ends.
func (f *file) format(text string) (string, error) {
	const header = "package p\n"
	out, err := format.Source([]byte(header + "\n" + text))
	return strings.ReplaceAll(strings.TrimSpace(strings.TrimPrefix(string(out), header)), "\n", f.newline()), err
}

// tidy formats a whole file, but keeps its line ends and byte order mark.
func tidy(text string) string {
	code := strings.TrimPrefix(text, source.BOM)
	out, err := format.Source([]byte(code))
	if err != nil {
		return text
	}
	return text[:len(text)-len(code)] + strings.ReplaceAll(string(out), "\n", newline(text))
}

func (f *file) newline() string { return newline(f.text) }

func newline(text string) string {
	if 2*strings.Count(text, "\r\n") > strings.Count(text, "\n") {
		return "\r\n"
	}
	return "\n"
}

func compareEdits(a, b finding.Edit) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Start-b.Start, a.End-b.End)
}

// union adds to some edits those that are not among them yet, and sorts all.
func union(edits, more []finding.Edit) []finding.Edit {
	for _, e := range more {
		if !slices.Contains(edits, e) {
			edits = append(edits, e)
		}
	}
	slices.SortStableFunc(edits, compareEdits)
	return edits
}

// overlap reports whether any of some sorted edits change the same text.
func overlap(edits []finding.Edit) bool {
	for i := 1; i < len(edits); i++ {
		if edits[i].File == edits[i-1].File && edits[i].Start < edits[i-1].End {
			return true
		}
	}
	return false
}

// apply returns a text after edits, which are sorted and do not overlap.
func apply(text string, edits []finding.Edit) string {
	var b strings.Builder
	from := 0
	for _, e := range edits {
		b.WriteString(text[from:e.Start] + e.Text)
		from = e.End
	}
	return b.String() + text[from:]
}
