package cli

import (
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/reslint/reslint/internal/source"
)

// targets is what the arguments ask for.
type targets struct {
	units   []*unit
	files   []string // if files were named, those in the build
	skipped []string // the named files that are not
}

// A unit is what the go command loads at once: a workspace, or a module that
// is in none.
type unit struct {
	dir      string   // where the go command runs
	work     string   // the go.work file, or "off"
	modules  []string // their folders
	patterns []string
}

// whole reports whether the patterns match all of the unit.
func (u *unit) whole() bool {
	return !slices.ContainsFunc(u.modules, func(m string) bool { return !slices.Contains(u.patterns, u.pattern(m)+"/...") })
}

// pattern names a folder for the go command.
func (u *unit) pattern(dir string) string {
	rel, err := filepath.Rel(u.dir, dir)
	if err != nil {
		return dir
	}
	if rel = filepath.ToSlash(rel); build.IsLocalImport(rel) {
		return rel
	}
	return "./" + rel
}

func (u *unit) add(pattern string) {
	if !slices.Contains(u.patterns, pattern) {
		u.patterns = append(u.patterns, pattern)
	}
}

// addBelow adds the modules in a folder and under it.
func (u *unit) addBelow(dir string) {
	for _, m := range u.modules {
		if within(dir, m) {
			u.add(u.pattern(m) + "/...")
		}
	}
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// resolve maps arguments, which are package patterns or files, to their modules.
func (a *app) resolve(args []string) (*targets, error) {
	if len(args) == 0 {
		args = []string{"./..."}
	}
	t := &targets{}
	files := slices.ContainsFunc(args, isFile)
	for _, arg := range args {
		var err error
		switch {
		case isFile(arg) != files:
			err = fmt.Errorf("name either files or packages: %s is not a Go file", arg)
		case files:
			err = t.addFile(a, arg)
		default:
			err = t.addPattern(a, arg)
		}
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

// isFile tells a file from a package whose path ends in .go, such as nats.go.
func isFile(arg string) bool {
	if !strings.HasSuffix(arg, ".go") {
		return false
	}
	if info, err := os.Stat(arg); err == nil {
		return !info.IsDir()
	}
	return !isImportPath(arg)
}

// isImportPath reports whether an argument that is not on disk starts with a host.
func isImportPath(arg string) bool {
	host, _, ok := strings.Cut(arg, "/")
	return ok && strings.Contains(host, ".") && !build.IsLocalImport(arg)
}

func (t *targets) addFile(a *app, arg string) error {
	if _, err := os.Stat(arg); err != nil {
		return fmt.Errorf("%s: %w", arg, errors.Unwrap(err))
	}
	dir, err := realPath(filepath.Dir(arg))
	if err != nil {
		return err
	}
	name := filepath.Base(arg)
	platform := build.Default
	platform.BuildTags = a.config.Tags
	// A file whose header is broken stays, so that the driver says what is wrong.
	if match, err := platform.MatchFile(dir, name); err == nil && !match || strings.HasSuffix(name, "_test.go") && !a.config.Tests {
		t.skipped = append(t.skipped, filepath.Join(dir, name))
		return nil
	}
	u, err := t.unitOf(dir)
	if err != nil {
		return err
	}
	t.files = append(t.files, filepath.Join(dir, name))
	// A finding anywhere in the unit may have a step in the file.
	for _, m := range u.modules {
		u.addBelow(m)
	}
	u.add(u.pattern(dir))
	return nil
}

func (t *targets) addPattern(a *app, arg string) error {
	// The folder is what precedes the first element that has a wildcard.
	folder, tail := filepath.ToSlash(arg), ""
	if i := strings.Index(folder, "..."); i >= 0 {
		cut := strings.LastIndex(folder[:i], "/") + 1
		folder, tail = folder[:cut], "/"+folder[cut:]
	}
	dir, err := realPath(folder)
	if local := build.IsLocalImport(folder) || filepath.IsAbs(folder); !local && (err != nil || folder == "") {
		u, err := t.unitOf(a.dir)
		if err == nil {
			u.add(arg)
		}
		return err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such folder", arg)
	} else if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is neither a Go file nor a folder", arg)
	}
	u, err := t.unitOf(dir)
	if err != nil {
		return err
	}
	// The go command stops at a nested module even if the workspace has it.
	if tail == "/..." {
		u.addBelow(dir)
	}
	if slices.ContainsFunc(u.modules, func(m string) bool { return within(m, dir) }) {
		u.add(u.pattern(dir) + tail)
	} else if tail != "/..." || !slices.ContainsFunc(u.modules, func(m string) bool { return within(dir, m) }) {
		return fmt.Errorf("%s holds none of the modules in %s", arg, u.work)
	}
	return nil
}

// unitOf returns the unit that a folder belongs to.
func (t *targets) unitOf(dir string) (*unit, error) {
	u, err := workspace(dir)
	if err != nil {
		return nil, err
	}
	if found := source.FindUp(dir, "go.mod"); found != nil {
		if module := filepath.Dir(found[0]); u == nil || !slices.Contains(u.modules, module) {
			u = &unit{work: "off", modules: []string{module}}
		}
		u.dir = filepath.Dir(found[0])
	} else if u == nil {
		return nil, fmt.Errorf("no go.mod in %s or above it: run reslint in a Go module, or name one, as in reslint -C service", dir)
	}
	if i := slices.IndexFunc(t.units, func(v *unit) bool { return slices.Equal(v.modules, u.modules) }); i >= 0 {
		return t.units[i], nil
	}
	t.units = append(t.units, u)
	return u, nil
}

// workspace returns the workspace that is in force in a folder, or nil.
func workspace(dir string) (*unit, error) {
	file := os.Getenv("GOWORK")
	if file == "" || file == "auto" {
		file = append(source.FindUp(dir, "go.work"), "off")[0]
	}
	if file == "off" {
		return nil, nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(file, data, nil)
	if err != nil {
		return nil, err
	}
	u := &unit{dir: filepath.Dir(file), work: file}
	for _, use := range work.Use {
		module := filepath.Clean(use.Path)
		if !filepath.IsAbs(module) {
			module = filepath.Join(u.dir, module)
		}
		u.modules = append(u.modules, module)
	}
	return u, nil
}
