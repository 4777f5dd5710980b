package fix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/source"
)

type emptyPackages struct{}

func (emptyPackages) Import(importPath string) (*types.Package, error) {
	pkg := types.NewPackage(importPath, path.Base(importPath))
	pkg.MarkComplete()
	return pkg, nil
}

// useOf returns a fix that makes the function of a file use a package.
func useOf(t *testing.T, text, function, importPath string) []finding.Edit {
	pkg := Package{Fset: token.NewFileSet(), ReadFile: func(string) ([]byte, error) { return []byte(text), nil }}
	syntax, err := parser.ParseFile(pkg.Fset, "a.go", text, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	pkg.Files = []*ast.File{syntax}
	pkg.Info = &types.Info{Defs: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{}, Scopes: map[ast.Node]*types.Scope{}}
	pkg.Types, _ = (&types.Config{Importer: emptyPackages{}, Error: func(error) {}}).Check("p", pkg.Fset, pkg.Files, pkg.Info)
	j := &job{program: &program{editable: func(string) bool { return true }}, drafts: map[*file]*draft{}}
	for fn, decl := range all[*ast.FuncDecl](j.open(&pkg, syntax).node()) {
		if decl.Name.Name == function {
			j.atStart(fn.body(), j.pkg(fn, importPath)+".Use()")
		}
	}
	c := j.finish("", 0)
	if c == nil {
		t.Fatalf("no fix that imports %s into:\n%s", importPath, text)
	}
	return c.Edits
}

// Fixes that know nothing of each other must merge, however the file has its
// imports, and a file with CRLF and a byte order mark must get the same edits.
func TestFixesMerge(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	paths := []string{"context", "errors", "net/url", "time", "a.example/lib", "z.example/retry"}
	layouts := []string{
		"",
		"import _ \"io\"\n\n",
		"import _ \"m.example/x\"\n\n",
		"import _ \"io\" // why\n\n",
		"import (\n\t_ \"io\"\n)\n\n",
		"import (\n\t_ \"m.example/x\"\n)\n\n",
		"import (\n\t// why\n\t_ \"io\"\n\t_ \"os\" // and why\n\n\t_ \"m.example/x\"\n)\n\n",
	}
	for range 300 {
		text := "package p\n\n" + layouts[random.IntN(len(layouts))] + "func f0() {\n}\n\nfunc f1(url string) { // é\n}\n\nfunc f2() {}\n"
		saved := source.BOM + strings.ReplaceAll(text, "\n", "\r\n")
		var edits, savedEdits []finding.Edit
		var want []string
		for i := range 1 + random.IntN(3) {
			want = append(want, paths[random.IntN(len(paths))])
			edits = union(edits, useOf(t, text, "f"+strconv.Itoa(i), want[i]))
			savedEdits = union(savedEdits, useOf(t, saved, "f"+strconv.Itoa(i), want[i]))
		}
		if overlap(edits) {
			t.Fatalf("the edits overlap: %+v", edits)
		}
		got := apply(text, edits)
		syntax, err := parser.ParseFile(token.NewFileSet(), "", got, 0)
		if err != nil {
			t.Fatalf("%v in:\n%s", err, got)
		}
		for _, importPath := range want {
			imports := slices.DeleteFunc(slices.Clone(syntax.Imports), func(spec *ast.ImportSpec) bool { return spec.Path.Value != strconv.Quote(importPath) })
			if len(imports) != 1 || importPath == "net/url" && imports[0].Name.String() != "neturl" {
				t.Fatalf("%s is not imported once, by a free name:\n%s", importPath, got)
			}
		}
		if len(want) == 1 && tidy(got) != got {
			t.Fatalf("not formatted:\n%s", got)
		}
		if gotSaved := apply(saved, savedEdits); gotSaved != source.BOM+strings.ReplaceAll(got, "\n", "\r\n") {
			t.Fatalf("with CRLF and a byte order mark: %q\nwithout: %q", gotSaved, got)
		}
	}
}
