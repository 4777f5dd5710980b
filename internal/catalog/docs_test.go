package catalog

import (
	"flag"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/catalog.md")

const (
	pagePath = "../../docs/catalog.md"
	marker   = "<!-- The rest is generated: go test ./internal/catalog -update -->\n"
)

func TestPageIsCurrent(t *testing.T) {
	page, err := os.ReadFile(pagePath)
	if err != nil {
		t.Fatal(err)
	}
	written, generated, ok := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), marker)
	if !ok {
		t.Fatalf("%s lacks %q", pagePath, marker)
	}
	proved := provedImports(t)
	want := listModels(t, proved) + listRead(proved) + listNatures()
	if *update {
		if err := os.WriteFile(pagePath, []byte(written+marker+want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if generated != want {
		t.Errorf("%s is out of date; run this test with -update", pagePath)
	}
}

// provedImports returns the packages that the set-ups of the proof use.
func provedImports(t *testing.T) []string {
	names, _ := filepath.Glob("../../testdata/proof/setups/*.go")
	var paths []string
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			paths = append(paths, strings.Trim(spec.Path.Value, `"`))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func quoted(paths []string, sep string) string { return "`" + strings.Join(paths, "`"+sep+"`") + "`" }

// listModels leaves out a model with no package comment: it only supports another.
func listModels(t *testing.T, proved []string) string {
	var rows, standard []string
	for _, f := range index().all {
		file, err := parser.ParseFile(token.NewFileSet(), f.name, f.source, parser.PackageClauseOnly|parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		switch {
		case strings.HasPrefix(f.globs[0], ModelPath):
		case path.Dir(f.name) == "_models/std":
			standard = append(standard, f.globs...)
		case file.Doc != nil:
			ran := ""
			if slices.ContainsFunc(proved, func(p string) bool { return modelFor(p) == f }) {
				ran = "yes"
			}
			text := strings.Join(strings.Fields(file.Doc.Text())[2:], " ")
			rows = append(rows, fmt.Sprintf("| %s | It %s | %s |\n", quoted(f.globs, "<br>"), text, ran))
		}
	}
	slices.Sort(rows)
	slices.Sort(standard)
	return "\n## Models\n\n| packages | what reslint knows | in the proof |\n| --- | --- | --- |\n" + strings.Join(rows, "") +
		"\nThe standard library, and its drop-in replacements: " + quoted(standard, ", ") + ".\n"
}

func listRead(proved []string) string {
	read := slices.DeleteFunc(slices.Clone(proved), func(p string) bool {
		known := NatureOf(p) != Unknown
		for ; p != "."; p = path.Dir(p) {
			known = known || HasModel(p)
		}
		return known
	})
	return "\n## Read from source\n\nThe proof covers these with no model:\n\n- " + quoted(read, "\n- ") + "\n"
}

func listNatures() string {
	text := "\n## Not read\n\nEach entry covers the packages below it too.\n\n| taken to | packages |\n| --- | --- |\n"
	for nature, meaning := range []string{
		Unknown: "be an exception to these, and so read",
		Local:   "make no remote call for their caller", Pure: "only compute or log", Random: "give random values", Settings: "give configuration",
	} {
		paths := slices.DeleteFunc(slices.Sorted(maps.Keys(natures)), func(p string) bool { return natures[p] != Nature(nature) })
		if len(paths) > 0 {
			text += fmt.Sprintf("| %s | %s |\n", meaning, quoted(paths, ", "))
		}
	}
	return text
}
