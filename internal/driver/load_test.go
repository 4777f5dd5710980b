package driver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/lower"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/testenv"
)

const (
	healthy  = "-- ok/ok.go --\npackage ok\nfunc F() {}\n"
	usesLib  = "-- go.mod --\nmodule app\ngo 1.24\nrequire x.test/lib v1.0.0\n"
	replaced = usesLib + "replace x.test/lib => ./lib\n-- lib/go.mod --\nmodule x.test/lib\ngo 1.24\n"
	callsLib = "-- a.go --\npackage a\nimport \"x.test/lib\"\nfunc A() { lib.F() }\n"
	tested   = goMod + `-- a/a.go --
package a
func A() {}
-- a/a_test.go --
package a
func In() {}
-- a/x_test.go --
package a_test
import ("app/a"; "app/b")
func Out() { a.In(); b.B() }
-- b/b.go --
package b
import "app/a"
func B() { a.A() }
`
	workspace = `-- go.work --
go 1.24
use (
	./a
	./b
)
-- a/go.mod --
module a
go 1.24
-- a/a.go --
package a
func A() {}
-- b/go.mod --
module b
go 1.24
-- b/b.go --
package b
import "a"
func B() { a.A() }
`
	platforms = goMod + `-- a_windows.go --
package a
import "syscall"
func Windows(syscall.Handle) {}
-- a_plan9.go --
package a
func Plan9() {}
-- tagged.go --
//go:build extra
package a
func Extra() {}
`
)

var loadTests = []struct {
	name, archive string
	opts          Options
	env           string
	funcs, files  string
	errs          string // a regular expression for all of them
}{
	{name: "all of the module is in view", archive: tested, opts: Options{Dir: "a"}, funcs: "app/a:A app/b:B", files: "a/a.go"},
	{name: "tests", archive: tested, opts: Options{Tests: true, Patterns: []string{"./a"}},
		funcs: "app/a:A app/a:In app/b:B app/a_test:Out", files: "a/a.go a/a_test.go a/x_test.go"},
	{name: "broken tests leave their package", archive: goMod + healthy + "-- ok/ok_test.go --\npackage ok\nvar _ = nope", opts: Options{Tests: true},
		funcs: "app/ok:F", files: "ok/ok.go", errs: `ok/ok_test.go:2:9: undefined: nope`},
	{name: "workspace root", archive: workspace, funcs: "a:A b:B", files: "a/a.go b/b.go"},
	{name: "workspace member", archive: workspace, opts: Options{Dir: "a"}, funcs: "a:A b:B", files: "a/a.go"},
	{name: "another GOOS", archive: platforms, env: "GOOS=windows", funcs: "app:Windows", files: "a_windows.go"},
	{name: "tags", archive: platforms, env: "GOOS=plan9", opts: Options{Tags: "extra"}, funcs: "app:Plan9 app:Extra", files: "a_plan9.go tagged.go"},
	{name: "tags of GOFLAGS", archive: platforms, env: "GOFLAGS=-tags=extra", funcs: "app:Extra", files: "tagged.go"},
	{name: "vendor", archive: usesLib + callsLib + "-- vendor/modules.txt --\n# x.test/lib v1.0.0\n## explicit\nx.test/lib\n-- vendor/x.test/lib/l.go --\npackage lib\nfunc F() {}",
		funcs: "app:A", files: "a.go"},
	{name: "byte order mark and CRLF", archive: replaced + callsLib + "-- lib/l.go --\n\ufeffpackage lib\r\nfunc F() {\r\n}\r\n", funcs: "app:A", files: "a.go"},
	{name: "assembly and a missing embedded file", archive: goMod + "-- a.go --\npackage a\nimport _ \"embed\"\n//go:embed dist.txt\nvar s string\nfunc asm()\nfunc A() { asm() }\n-- a.s --\n",
		funcs: "app:A", files: "a.go"},
	{name: "syntax error", archive: goMod + healthy + "-- a.go --\npackage a\n//line other.y:70\nfunc A() { if }",
		funcs: "app/ok:F", files: "ok/ok.go", errs: `a.go:3:15: syntax error: .*`},
	{name: "bad package clause", archive: goMod + healthy + "-- a.go --\npackge a", funcs: "app/ok:F", files: "ok/ok.go", errs: `a.go:1:1: expected 'package'.*`},
	{name: "type error in an import", archive: goMod + healthy + "-- a/a.go --\npackage a\n//line other.y:70\nfunc A() { nope() }\n-- b/b.go --\npackage b\nimport _ \"app/a\"",
		opts: Options{Patterns: []string{"./b", "./ok"}}, funcs: "app/ok:F", files: "ok/ok.go",
		errs: `a/a.go:3:12: undefined: nope\napp/b: not analysed, as it needs app/a`},
	{name: "errors elsewhere do not matter", archive: goMod + healthy + "-- a/a.go --\npackage a\nvar _ = nope\n-- b/b.go --\npackage b\nimport _ \"x.test/gone\"",
		opts: Options{Patterns: []string{"./ok"}}, funcs: "app/ok:F", files: "ok/ok.go"},
	{name: "missing dependency", archive: goMod + healthy + callsLib, funcs: "app/ok:F", files: "ok/ok.go",
		errs: `a.go:2:8: .*x.test/lib.*\napp: not analysed, as it needs x.test/lib`},
	{name: "syntax error in a dependency", archive: replaced + callsLib + "-- lib/l.go --\npackage lib\nfunc G() {\nfunc F() {}",
		errs: `lib/l.go:3:6: syntax error: (?s:.*)undefined: lib.F`},
	{name: "type error in a dependency", archive: replaced + "-- a.go --\npackage a\nimport \"x.test/lib\"\nfunc A() any { return lib.F }\n-- lib/l.go --\npackage lib\nvar F Nope",
		errs: `app: it uses x.test/lib.F, which has errors`},
	{name: "import cycle", archive: goMod + healthy + "-- a/a.go --\npackage a\nimport _ \"app/b\"\n-- b/b.go --\npackage b\nimport _ \"app/a\"",
		funcs: "app/ok:F", files: "ok/ok.go", errs: `(?s).*import cycle.*`},
	{name: "no such folder", archive: goMod + healthy, opts: Options{Patterns: []string{"./ok", "./nope"}}, funcs: "app/ok:F", files: "ok/ok.go", errs: `./nope: .*not found`},
	{name: "the module's Go version holds", archive: "-- go.mod --\nmodule app\ngo 1.21\n-- a.go --\npackage a\nfunc A() { for range 3 {} }", errs: `a.go:2:22: .*requires go1.22.*`},
}

func TestLoad(t *testing.T) {
	for _, test := range loadTests {
		t.Run(test.name, func(t *testing.T) {
			dir, opts := tree(t, test.archive), test.opts
			opts.Dir = filepath.Join(dir, opts.Dir)
			if name, value, ok := strings.Cut(test.env, "="); ok {
				t.Setenv(name, value)
			}
			for _, state := range []string{"cold", "warm"} {
				res, err := Run(t.Context(), opts)
				check(t, err)
				if got := errorLines(dir, res.Errors); !regexp.MustCompile(`^(` + test.errs + `)\n?$`).MatchString(got) {
					t.Errorf("%s: errors:\n%swant %s", state, got, test.errs)
				}
				if got := strings.ReplaceAll(filepath.ToSlash(strings.Join(res.Files, " ")), filepath.ToSlash(dir)+"/", ""); got != test.files {
					t.Errorf("%s: files %q, want %q", state, got, test.files)
				}
			}
			if got := funcs(load(t, opts).Own()...); got != test.funcs {
				t.Errorf("functions %q, want %q", got, test.funcs)
			}
		})
	}
}

func TestNothingToAnalyse(t *testing.T) {
	for want, archive := range map[string]string{
		"no go.mod":             healthy,
		"no Go packages match":  goMod + "-- only_test.go --\npackage a",
		"unknown directive":     "-- go.mod --\nmodule app\nnonsense\n" + healthy,
		"requires go >= 1.99.0": "-- go.mod --\nmodule app\ngo 1.99.0\n" + healthy,
	} {
		t.Setenv("GOTOOLCHAIN", "local")
		if _, err := Run(t.Context(), Options{Dir: tree(t, archive)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	t.Setenv("PATH", "")
	if _, err := Run(t.Context(), Options{}); err == nil || !strings.Contains(err.Error(), "cannot run the go command") {
		t.Errorf("without go: %v", err)
	}
}

func TestSymlinks(t *testing.T) {
	dir := tree(t, tested+"-- _elsewhere/c.go --\npackage a\nfunc C() {}")
	link := filepath.Join(t.TempDir(), "link")
	check(t, os.Symlink(dir, link))
	check(t, os.Symlink("../_elsewhere/c.go", filepath.Join(dir, "a", "c.go")))
	check(t, os.Symlink(".", filepath.Join(dir, "loop")))
	for _, opts := range []Options{{Dir: link, Patterns: []string{"./a"}}, {Dir: filepath.Join(link, "a")}} {
		prog := load(t, opts)
		if got := funcs(prog.Own()...); got != "app/a:A app/a:C app/b:B" || len(prog.Errors()) > 0 {
			t.Errorf("in %s: %q, %v", opts.Dir, got, prog.Errors())
		}
	}
}

func TestCgo(t *testing.T) {
	testenv.NeedTool(t, "gcc")
	t.Setenv("CGO_ENABLED", "1")
	dir := tree(t, replaced+`-- lib/l.go --
package lib
// enum { N = 2 };
import "C"
const N = C.N
-- uses/u.go --
package uses
import "x.test/lib"
func U() int { return lib.N + 1 }
-- c/c.go --
package c

// #include "c.h"
import "C"

func Twice(n int) int { return int(C.twice(C.int(n))) }
-- c/c.h --
static int twice(int n) { return 2 * n; }
`)
	prog := load(t, Options{Dir: dir})
	if got := funcs(prog.Own()...); got != "app/c:Twice app/uses:U" || len(prog.Errors()) > 0 {
		t.Fatalf("got %q, %v", got, prog.Errors())
	}
	for _, fn := range prog.Own()[0].Funcs {
		if fn.Name == "app/c:Twice" && (fn.File != filepath.Join(dir, "c", "c.go") || fn.Line != 6) {
			t.Errorf("Twice is at %s:%d", fn.File, fn.Line)
		}
	}
	write(t, filepath.Join(dir, "c", "c.h"), "#include <no-such-header.h>\n")
	if got := errorLines(dir, load(t, Options{Dir: dir}).Errors()); !regexp.MustCompile(`^app/c: cgo failed: (?s:.*)no-such-header.h`).MatchString(got) {
		t.Errorf("errors: %s", got)
	}
}

func TestCodeForANewerGo(t *testing.T) {
	dir := tree(t, goMod+healthy+"-- a.go --\npackage a\nfunc A() { newBuiltin() }")
	prog, err := newProgram(t.Context(), Options{Dir: dir})
	check(t, err)
	defer prog.Close()
	for _, u := range prog.units { // as a newer go command would list them
		u.Module.GoVersion = "1.99.1"
	}
	check(t, prog.load())
	if got := errorLines(dir, prog.Errors()); !strings.Contains(got, "this code is for go1.99, but reslint was built with go1.") || funcs(prog.Own()...) != "app/ok:F" {
		t.Errorf("analysed %q; errors:\n%s", funcs(prog.Own()...), got)
	}
}

func TestAPanicCostsOneFunction(t *testing.T) {
	dir := tree(t, replaced+`-- a.go --
package a
import "x.test/lib"
func A() { lib.F(); lib.Bad() }
func Bad() {}
func C() {}
-- b/b.go --
package b
import "app"
func B() { a.Bad() }
-- worse/w.go --
package worse
-- lib/l.go --
package lib
func F() {}
func Bad() {}
`)
	fault := func(s *Source) {
		if s.Path == "app/worse" || slices.ContainsFunc(s.Files[0].Decls, func(decl ast.Decl) bool {
			fn, ok := decl.(*ast.FuncDecl)
			return ok && fn.Name.Name == "Bad" && fn.Body != nil
		}) {
			panic("boom")
		}
	}
	for range 2 {
		prog := load(t, Options{Dir: dir, beforeLowering: fault})
		if got := funcs(append(prog.Own(), prog.Read("x.test/lib"))...); got != "app:A app:C app/b:B x.test/lib:F" {
			t.Errorf("functions: %s", got)
		}
		const want = "lib/l.go:3:6: internal error in lib.Bad: boom\na.go:4:6: internal error in app.Bad: boom\napp/worse: internal error: boom\n"
		if got := errorLines(dir, prog.Errors()); got != want {
			t.Errorf("errors:\n%s", got)
		}
	}
}

func TestCancellingDoesNotWaitForAPackage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	returned := make(chan bool)
	defer close(returned)
	opts := Options{Dir: tree(t, goMod+healthy), beforeLowering: func(*Source) {
		cancel()
		<-returned
	}}
	for range 2 { // the second is cancelled from the start
		if _, err := Run(ctx, opts); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestCheckUnderAnOverlay(t *testing.T) {
	dir := tree(t, tested)
	opts := Options{Dir: dir, Patterns: []string{"./b"}, Overlay: map[string][]byte{
		filepath.Join(dir, "b", "b.go"): []byte("package b\nimport \"time\"\n// Wait is new.\nvar Wait = time.Second"),
	}}
	sources, errs, err := Check(t.Context(), opts)
	check(t, err)
	if len(sources) != 1 || len(errs) > 0 || len(sources[0].Files[0].Comments) != 1 ||
		sources[0].Types.Scope().Lookup("Wait").Type().String() != "time.Duration" {
		t.Errorf("got %v, %v", sources, errs)
	}
	opts.Overlay[filepath.Join(dir, "b", "new.go")] = []byte("package b\nvar _ string = Wait")
	sources, errs, err = Check(t.Context(), opts)
	if got := errorLines(dir, errs); err != nil || len(sources) > 0 || !strings.HasPrefix(got, "b/new.go:2:16: cannot use Wait") {
		t.Errorf("got %v, %v, %s", sources, err, got)
	}
}

func TestReadHasOnlyWhatIsReached(t *testing.T) {
	dir := tree(t, replaced+`-- a.go --
package a
import "x.test/lib"
type wrapper struct{ *lib.Client }
func A(d interface{ Dynamic() }) { wrapper{lib.New()}.Promoted(); d.Dynamic() }
-- lib/l.go --
package lib
import ("x.test/lib/deep"; "fmt")
type Client struct{ hidden }
type hidden struct{}
func New() *Client { deep.Used(); return nil }
func Unused() { fmt.Println(); deep.Unused() }
func (hidden) Promoted() {}
func (*Client) Dynamic() {}
func (*Client) Unwrap() error { return nil }
func (*Client) Never() {}
-- lib/deep/d.go --
package deep
func Unused() {}
func Used() {}
`)
	prog := load(t, Options{Dir: dir})
	deep := prog.Read("x.test/lib/deep") // before its importer
	got := strings.ReplaceAll(funcs(deep, prog.Read("x.test/lib")), "x.test/", "")
	if got != "lib/deep:Used lib:New lib:hidden.Promoted lib:Client.Dynamic lib:Client.Unwrap" {
		t.Errorf("functions: %s", got)
	}
	if used := deep.Funcs[1]; fmt.Sprint(used.Line, used.Col) != "3 6" {
		t.Errorf("%s is at %d:%d", used.Name, used.Line, used.Col)
	}
	if prog.Read("fmt") != nil || prog.Read("app") != nil || prog.Read("nope") != nil {
		t.Error("read what is not a readable dependency")
	}
}

func TestFindingsAreInTheMatchingPackages(t *testing.T) {
	const calls = "import \"net/http\"\nfunc F() { http.Get(\"http://a.test\") }\n"
	dir := tree(t, goMod+"-- a/a.go --\npackage a\n//line other.y:70\n"+calls+"-- b/b.go --\npackage b\n"+calls)
	for _, needPaths := range []bool{false, true, false} {
		res, err := Run(t.Context(), Options{Dir: dir, Patterns: []string{"./a"}, Rules: []*rule.Rule{everyPath}, NeedPaths: needPaths})
		check(t, err)
		if len(res.Findings) != 1 || res.Findings[0].Pos != (ir.Pos{File: filepath.Join(dir, "a", "a.go"), Line: 4, Col: 12}) {
			t.Fatalf("findings: %v", res.Findings)
		}
		if (res.Eval != nil) != needPaths || (res.Findings[0].Paths != nil) != needPaths {
			t.Errorf("NeedPaths is %v, but got %v and %v", needPaths, res.Eval, res.Findings[0].Paths)
		}
	}
}

// go/packages type-checks whole dependencies, so it is the reference.
func TestCuttingDependenciesChangesNoIR(t *testing.T) {
	patterns := []string{"net/http/httputil", "log/slog", "database/sql", "go/printer", "archive/tar", "cmd/gofmt"}
	t.Setenv("CGO_ENABLED", "0")
	t.Setenv("RESLINT_CACHE", "off")
	dir := t.TempDir()
	whole, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax}, patterns...)
	check(t, err)
	for _, p := range whole {
		prog := load(t, Options{Dir: dir, Patterns: []string{p.PkgPath}})
		if len(prog.Errors()) > 0 || len(prog.Own()) != 1 {
			t.Fatalf("%s: %v", p.PkgPath, prog.Errors())
		}
		if !bytes.Equal(ir.Encode(prog.Own()[0]), ir.Encode(lower.Package(p.Fset, p.Types, p.Syntax, p.TypesInfo))) {
			t.Errorf("%s: the IR differs", p.PkgPath)
		}
	}
}
