//go:build unix

package driver

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// spyOnGo returns a function that counts the runs of go list since its last call.
func spyOnGo(t *testing.T) func() int {
	goPath, err := exec.LookPath("go")
	check(t, err)
	dir := t.TempDir()
	log := filepath.Join(dir, "log")
	check(t, os.WriteFile(filepath.Join(dir, "go"), []byte("#!/bin/sh\necho \"$@\" >>'"+log+"'\nexec '"+goPath+"' \"$@\"\n"), 0o777))
	t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return func() int {
		text, _ := os.ReadFile(log)
		write(t, log, "")
		return strings.Count(string(text), "-deps")
	}
}

func TestTheListingIsReusedUntilItCouldChange(t *testing.T) {
	dir := tree(t, `-- app/go.mod --
module app
go 1.24
require x.test/lib v1.0.0
replace x.test/lib => ../lib
-- app/a.go --
package a
import "x.test/lib"
func A() { lib.F() }
-- app/_hidden/h.go --
package hidden
-- lib/go.mod --
module x.test/lib
go 1.24
-- lib/l.go --
package lib
func F() {}
`)
	lists, opts := spyOnGo(t), Options{Dir: filepath.Join(dir, "app")}
	for _, step := range []struct {
		file, text string // no text removes the file
		relist     bool
	}{
		{"app/b/b.go", "package b\nfunc B() {}", true},
		{"app/b/b.go", "package b\nfunc B() { println() }\nfunc C() {}", false},
		{"app/README.md", "text", false},
		{"app/b/b.go", "package b\nimport \"os\"\nfunc B() { os.Exit(0) }", true},
		{"app/b/c.go", "//go:build never\npackage b\nfunc C() {}", true},
		{"app/b/c.go", "//go:build !ever\npackage b\nfunc C() {}", true},
		{"app/b/c_test.go", "package other", true},
		{"app/b/c_test.go", "", false},
		{"app/b/c.c", "int c;", true},
		{"app/b/c.c", "", false},
		{"app/b/go.mod", "module nested", true},
		{"lib/more.go", "package lib\nfunc init() { F() }", true},
		{"lib/go.mod", "module x.test/lib\ngo 1.21", true},
		{"go.work", "go 1.24\nuse ./app", true},
		{"go.work", "go 1.24\nuse (\n./app\n./lib\n)", true},
		{"app/h.go", "package a\nimport _ \"app/_hidden\"", true},
		{"app/_hidden/more.go", "package hidden\nfunc H() {}", true},
	} {
		if path := filepath.Join(dir, step.file); step.text == "" {
			check(t, os.Remove(path))
		} else {
			write(t, path, step.text)
		}
		got := outcome(t, opts)
		if relisted := lists() > 0; relisted != step.relist {
			t.Errorf("%s = %q: ran go list: %v", step.file, step.text, relisted)
		}
		if want := uncached(t, opts); got != want {
			t.Fatalf("%s = %q: cached:\n%s\nuncached:\n%s", step.file, step.text, got, want)
		}
		lists()
	}
}
