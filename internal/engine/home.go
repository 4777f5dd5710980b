package engine

import (
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/source"
)

// An origin says whose code a package is.
type origin int

const (
	standardLibrary origin = iota
	dependency
	mainModule
)

// originOf copes with drivers that fill in all of Pass.Module, part of it (go
// vet never sets Main), or none.
func originOf(pass *analysis.Pass) origin {
	first, _, _ := strings.Cut(pass.Pkg.Path(), "/")
	switch m := pass.Module; {
	case len(pass.Files) == 0:
		return standardLibrary // unsafe
	case m != nil && m.Path != "" && (m.Main || m.Version == ""):
		return mainModule
	case m != nil && m.Path != "":
		return dependency
	case !strings.Contains(first, ".") && first != "command-line-arguments":
		return standardLibrary
	}
	if dir := filepath.ToSlash(folderOf(pass)); strings.Contains(dir, "@v") || strings.Contains(dir, "/vendor/") {
		return dependency
	}
	return mainModule
}

func folderOf(pass *analysis.Pass) string {
	return filepath.Dir(clause(pass.Fset, pass.Files).File)
}

// ModuleRoot returns the folder of the module that holds dir, or dir if none does.
func ModuleRoot(dir string) string {
	if found := source.FindUp(dir, "go.mod"); found != nil {
		return filepath.Dir(found[0])
	}
	return dir
}

// A home is where one of the user's packages lies.
//
// Facts name a file by its package's path, not by its folder, as drivers share
// their caches between the checkouts of one module.
type home struct {
	path, dir string
	root      string // of its module
}

func locate(pass *analysis.Pass) home {
	dir := folderOf(pass)
	return home{path: pass.Pkg.Path(), dir: dir, root: ModuleRoot(dir)}
}

// portable returns the name in facts of a file of this package. Any other name stays as it is.
func (h home) portable(file string) string {
	if filepath.Dir(file) != h.dir {
		return file
	}
	return path.Join(h.path, filepath.Base(file))
}

// actual is the inverse of portable, for the files of all the module's packages.
func (h home) actual(file string) string {
	rel, err := filepath.Rel(filepath.FromSlash(h.path), filepath.FromSlash(file))
	if err != nil {
		return file
	}
	return filepath.Join(h.dir, rel)
}

// packageOf returns the path of the package that has an actual file.
func (h home) packageOf(file string) string {
	rel, _ := filepath.Rel(h.dir, filepath.Dir(file)) // both are absolute
	return path.Join(h.path, filepath.ToSlash(rel))
}

// short names a file in a message: from the root of the module, if it is in it.
func (h home) short(file string) string {
	if rel, err := filepath.Rel(h.root, h.actual(file)); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return file
}

// holds reports whether a position is in this package.
func (j *job) holds(p ir.Pos) bool { return p.IsValid() && filepath.Dir(p.File) == j.home.dir }
