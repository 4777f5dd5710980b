package cli

import (
	"fmt"
	"go/build"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/mesh"
	"github.com/reslint/reslint/internal/services"
	"github.com/reslint/reslint/internal/source"
)

// beyond returns what takes call paths past their own process: through the
// mesh, and into the handlers of other services.
func (a *app) beyond(t *targets) (ext driver.Extension, err error) {
	proxies := &mesh.Mesh{}
	if a.config.Mesh != "" {
		if proxies, err = mesh.Load(a.config.Mesh); err != nil {
			return ext, fmt.Errorf("mesh: %w", err)
		}
	}
	hosts := services.Hosts{}
	for _, host := range slices.Sorted(maps.Keys(a.config.Services)) {
		if hosts[host], err = a.mainPackage(t, a.config.Services[host]); err != nil {
			return ext, fmt.Errorf("services: %s: %w", host, err)
		}
	}
	ext.Key = fmt.Sprint(proxies.Digest, hosts)
	ext.Paths = func(res *callpath.Result) []*callpath.Path {
		paths := proxies.Apply(res.Paths)
		return append(services.Chains(paths, res.Handlers, hosts), paths...)
	}
	return ext, nil
}

// mainPackage returns the import path of a program that the configuration
// names by its folder or by that path.
func (a *app) mainPackage(t *targets, name string) (string, error) {
	dir := filepath.Join(a.config.Dir, name)
	for _, u := range t.units {
		for _, module := range u.modules {
			if below, ok := strings.CutPrefix(name+"/", modulePath(module)+"/"); ok && a.isMain(filepath.Join(module, below)) {
				dir = filepath.Join(module, below)
			}
		}
	}
	found := source.FindUp(dir, "go.mod")
	if found == nil || !a.isMain(dir) {
		return "", fmt.Errorf("%s is not the folder or import path of a main package", name)
	}
	module := filepath.Dir(found[0])
	rel, err := filepath.Rel(module, dir)
	return path.Join(modulePath(module), filepath.ToSlash(rel)), err
}

func (a *app) isMain(dir string) bool {
	platform := build.Default
	platform.BuildTags = a.config.Tags
	pkg, _ := platform.ImportDir(dir, 0) // the driver reports what is broken
	return pkg.Name == "main"
}

func modulePath(dir string) string {
	data, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return modfile.ModulePath(data)
}
