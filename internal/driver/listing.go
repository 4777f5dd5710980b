package driver

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/reslint/reslint/internal/cache"
	"github.com/reslint/reslint/internal/driver/outline"
)

// list returns the packages that match, and their dependencies.
//
// go list is most of a run in which little has changed, so its answer is cached
// by all that it reads: the module files, and the names and imports of source
// files. An answer that may rest on anything else is not cached.
func (g *graph) list(ctx context.Context, modules, patterns []string) ([]*listed, error) {
	patterns = slices.Sorted(slices.Values(patterns)) // their order is that of the packages, and so of the analysis
	args := append([]string{"-deps", "--"}, patterns...)
	if g.cache == nil || len(modules) == 0 || len(g.opts.Overlay) > 0 ||
		strings.Contains(g.env.GOFLAGS, "-overlay") || strings.Contains(g.env.GOFLAGS, "-modfile") {
		return goList[listed](ctx, &g.opts, args...)
	}
	keyOf := func(s *survey) cache.Key {
		return g.key(slices.Concat([]string{"list", g.opts.Dir, g.opts.Tags, strconv.FormatBool(g.opts.Tests)}, patterns, s.facts)...)
	}
	before := g.survey(ctx, modules)
	key := keyOf(before)
	var packages []*listed
	if g.cache.GetValue(key, &packages) && !slices.ContainsFunc(packages, gone) {
		return packages, ctx.Err()
	}
	packages, err := goList[listed](ctx, &g.opts, args...)
	// The second survey shows that no one was editing meanwhile.
	if err == nil && g.explains(before, packages, patterns) && keyOf(g.survey(ctx, modules)) == key && ctx.Err() == nil {
		g.cache.PutValue(key, packages)
	}
	return packages, err
}

// gone reports whether a package's folder is missing, as after go clean -modcache.
func gone(p *listed) bool {
	_, err := os.Stat(p.Dir)
	return err != nil
}

// explains reports whether a survey saw all that a listing came from.
func (g *graph) explains(s *survey, packages []*listed, patterns []string) bool {
	unmatched := slices.Clone(patterns)
	for _, p := range packages {
		if p.Error != nil || !s.folders[p.Dir] && !g.isFixed(p) {
			return false
		}
		unmatched = slices.DeleteFunc(unmatched, func(pattern string) bool { return slices.Contains(p.Match, pattern) })
	}
	return len(unmatched) == 0 && !s.partial
}

// A survey is what go list can learn from the folders of local modules.
type survey struct {
	facts   []string
	folders map[string]bool
	partial bool // a module file could not be parsed
}

func (g *graph) survey(ctx context.Context, modules []string) *survey {
	s := &survey{folders: map[string]bool{}}
	roots := slices.Clone(modules)
	addReplacements := func(path string) {
		dirs, ok := replacements(path, path == g.env.GOWORK)
		roots, s.partial = append(roots, dirs...), s.partial || !ok
	}
	var files []string
	if work := g.env.GOWORK; work != "" {
		files = append(files, work, work+".sum")
		roots = append(roots, filepath.Join(filepath.Dir(work), "vendor"))
		addReplacements(work)
	}
	for _, module := range modules {
		addReplacements(filepath.Join(module, "go.mod"))
	}
	for _, root := range roots {
		files = append(files, s.walk(ctx, root, true)...)
	}
	contents := make([]string, len(files))
	inParallel(files, func(i int, path string) {
		if ctx.Err() != nil {
			return
		}
		text, err := readFile(path)
		if err != nil {
			text = err.Error()
		} else if filepath.Ext(path) == ".go" {
			text = outline.Header(text)
		}
		contents[i] = cache.NewKey(path, text).String()
	})
	s.facts = append(s.facts, contents...)
	return s
}

// replacements returns the folders that a go.mod or go.work file puts in the
// place of modules.
func replacements(path string, isWork bool) (dirs []string, ok bool) {
	text, _ := os.ReadFile(path)
	var replaces []*modfile.Replace
	if isWork {
		file, err := modfile.ParseWork(path, text, nil)
		if err != nil {
			return nil, false
		}
		replaces = file.Replace
	} else {
		file, err := modfile.Parse(path, text, nil)
		if err != nil {
			return nil, false
		}
		replaces = file.Replace
	}
	for _, replace := range replaces {
		if dir := replace.New.Path; filepath.IsAbs(dir) {
			dirs = append(dirs, dir)
		} else if replace.New.Version == "" {
			dirs = append(dirs, filepath.Join(filepath.Dir(path), dir))
		}
	}
	return dirs, true
}

// sourceExtensions are those that go/build looks at.
var sourceExtensions = strings.Fields(".go .c .cc .cpp .cxx .m .h .hh .hpp .hxx .f .F .for .f90 .s .S .sx .swig .swigcxx .syso")

// walk returns the files under dir that go list may read. It leaves out the
// folders that ./... does, but for vendor.
func (s *survey) walk(ctx context.Context, dir string, root bool) (files []string) {
	if s.folders[dir] || ctx.Err() != nil {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	if !root && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" }) {
		s.facts = append(s.facts, dir)
		return nil
	}
	s.folders[dir] = true
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name[0] == '.' || name[0] == '_' || name == "testdata":
		case entry.IsDir():
			files = append(files, s.walk(ctx, filepath.Join(dir, name), false)...)
		case name == "go.mod" || name == "go.sum" || name == "modules.txt" || slices.Contains(sourceExtensions, filepath.Ext(name)):
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}
