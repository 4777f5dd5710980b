package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/reslint/reslint/internal/ir"
)

const goMod = "-- go.mod --\nmodule app\n\ngo 1.24\n"

// tree writes an archive to a new folder, and gives the test a cache of its own.
func tree(t testing.TB, archive string) (dir string) {
	t.Setenv("RESLINT_CACHE", t.TempDir())
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOFLAGS", "")
	dir = filepath.Join(t.TempDir(), "mon café")
	for _, file := range txtar.Parse([]byte(archive)).Files {
		write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
	return dir
}

func write(t testing.TB, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t testing.TB, opts Options) *Program {
	t.Helper()
	prog, err := Load(t.Context(), opts)
	check(t, err)
	t.Cleanup(prog.Close)
	return prog
}

// funcs lists the functions of packages, but for their initializers.
func funcs(packages ...*ir.Package) string {
	var names []string
	for _, p := range packages {
		for _, fn := range p.Funcs {
			if !strings.HasSuffix(fn.Name, ":init") && !strings.Contains(fn.Name, ":_") {
				names = append(names, fn.Name)
			}
		}
	}
	return strings.Join(names, " ")
}

// errorLines renders errors with paths relative to dir.
func errorLines(dir string, errs []Error) string {
	var text strings.Builder
	for _, err := range errs {
		fmt.Fprintln(&text, strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), ""))
	}
	return filepath.ToSlash(text.String())
}
