package outline

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func packageOf(text string, imports map[string]*Package) *Package {
	return &Package{Name: "lib", Imports: imports, Read: func() []File { return []File{{"lib.go", text}} }}
}

// declared returns where the parser finds each name of the files.
func declared(files []File) (map[string]string, error) {
	fset, names := token.NewFileSet(), map[string]string{}
	add := func(prefix string, id *ast.Ident) {
		if id.Name != "_" {
			names[prefix+id.Name] = fset.PositionFor(id.Pos(), false).String()
		}
	}
	for _, source := range files {
		file, err := parser.ParseFile(fset, source.Name, source.Text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Recv == nil {
					add("", decl.Name)
				} else {
					add(".", decl.Name)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					switch spec := spec.(type) {
					case *ast.TypeSpec:
						add("", spec.Name)
					case *ast.ValueSpec:
						for _, id := range spec.Names {
							add("", id)
						}
					}
				}
			}
		}
	}
	return names, nil
}

const library = "\ufeff" + `package lib; import ("fmt"; . "io")
const ( First = iota; second; Third )
const ( Alone = 1; Apart = "}" ) // }
var Table = map[string]func(){"{": helper}
var Counted = [...]int{size, 2}
var Typed, twin Config = build(), build()
const size = '\''
type (
	Client struct{ inner *conn }
	conn   struct{}
	Config struct
	{}
	Doer interface { Do (); private() }
	Alias = conn
	List[T any] []T
)
func New(options ...Config) *Client { helper(); _ = ` + "`}`" + `; return nil }
func Shape() struct{ A int } { /* } */ return struct{ A int }{} }
func (c *Client) Do() { c.inner.send() }
func (c *Client) private() {}
func (c *Client) Close() {}
func (c *conn) send() {}
func (a Alias) Ping() {}
func (l (*List[T])) Len() int { return 0 }
func helper() { fmt.Println() }
func build() Config
func init() { ready = true }
var ready bool`

func TestSelection(t *testing.T) {
	for _, test := range []struct{ use, api, code string }{
		{"lib.Alone", "Alone", ""},
		{"lib.Third", "First Third second", ""},
		{"lib.Table", "Table", "helper"},
		{"lib.Counted", "Counted size", ""},
		{"lib.Typed", "Config Typed twin", "build"},
		{"lib.Shape()", "Shape", ""},
		{"lib.New()", "Client Config New conn", "helper"},
		{"lib.\n\tClient{}. /* chained */ Do", ".Do .send Client conn", ""},
		{"lib.Doer(&lib.Client{})", ".Do .private .send Client Doer conn", ""},
		{"interface{ Close() }(&lib.Client{})", ".Close Client conn", ""},
		{"lib.Client{}.Ping", ".Ping Alias Client conn", ""},
		{"lib.List[int]{}.Len", ".Len List", ""},
		{`lib.Alone + "lib.New" // lib.Table`, "Alone", ""},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			lib := packageOf(strings.ReplaceAll(library, "\n", newline), nil)
			app := packageOf("package app\nimport \"x/go-lib\"\nvar _ = "+test.use, map[string]*Package{"x/go-lib": lib})
			s := Select(func(p *Package) bool { return p == lib })
			s.Uses(app)
			if err := s.Close(t.Context()); err != nil {
				t.Fatal(err)
			}
			expect(t, "API for "+test.use, s.API(lib), test.api)
			expect(t, "code for "+test.use, s.Code(lib), test.api+" init ready "+test.code)
		}
	}
}

func expect(t *testing.T, what string, files []File, names string) {
	t.Helper()
	got, err := declared(files)
	if want := slices.Sorted(strings.FieldsSeq(names)); err != nil || !slices.Equal(slices.Sorted(maps.Keys(got)), want) {
		t.Errorf("%s: want %s, got %v\n%v", what, want, err, files)
	}
}

// agree checks, against go/parser, that whatever is selected is kept and in its place.
func agree(t *testing.T, text string) {
	p := packageOf(text, nil)
	p.Interface()
	want, invalid := declared(p.Read())
	for _, every := range []int{1, 3} {
		s := Select(func(*Package) bool { return true })
		s.Name(p, "")
		var asked []string
		for i, name := range slices.Sorted(maps.Keys(want)) {
			if i%every == 0 && name[0] != '.' && name != "init" {
				s.Name(p, name)
				asked = append(asked, name)
			}
		}
		if err := s.Close(t.Context()); err != nil {
			t.Fatal(err)
		}
		api, apiErr := declared(s.API(p))
		code, codeErr := declared(s.Code(p))
		if invalid != nil {
			return
		}
		if apiErr != nil || codeErr != nil {
			t.Fatalf("cutting made a syntax error: %v, %v", apiErr, codeErr)
		}
		for _, name := range asked {
			if api[name] == "" || code[name] != want[name] {
				t.Fatalf("%s is at %s, but at %q in the code and %q in the API", name, want[name], code[name], api[name])
			}
		}
	}
}

func TestAgreesWithTheParserOnTheStandardLibrary(t *testing.T) {
	for _, dir := range []string{"net/http", "go/types", "reflect", "time", "unicode", "text/template", "sync/atomic"} {
		paths, _ := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", dir, "*.go"))
		if len(paths) == 0 {
			t.Fatalf("no files in %s", dir)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Run(dir+"/"+filepath.Base(path), func(t *testing.T) { agree(t, string(text)) })
		}
	}
}

func FuzzOutline(f *testing.F) {
	f.Add(library)
	f.Add("package p\nvar (a, b = 1., 2; c chan\nint)\nfunc (")
	f.Fuzz(agree)
}

func TestInterfaceChangesOnlyWithWhatImportersSee(t *testing.T) {
	const form = "package lib\nimport %s\n%s\nfunc F(%s) { %s }\ntype I interface{ m() }\ntype T struct{}\nfunc (T) m(%s) {}\nfunc private(%s) {}"
	base := []any{`"a"`, "", "", "", "", ""}
	for i, edit := range []struct {
		text string
		seen bool
	}{{`"b"`, true}, {"// A comment.\n", false}, {"x int", true}, {"println()", false}, {"x int", true}, {"x int", false}} {
		edited := slices.Clone(base)
		edited[i] = edit.text
		before, after := packageOf(fmt.Sprintf(form, base...), nil), packageOf(fmt.Sprintf(form, edited...), nil)
		if seen := before.Interface() != after.Interface(); seen != edit.seen {
			t.Errorf("edit %d (%s): seen = %v", i, edit.text, seen)
		}
	}
}
