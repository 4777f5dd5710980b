package driver

import (
	"os"

	"github.com/reslint/reslint/internal/cache"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// describe asks the catalog about each package.
func (prog *Program) describe() {
	metas := map[*unit]*catalog.Meta{}
	for _, u := range prog.units {
		metas[u] = &catalog.Meta{Path: u.path, Version: u.version(), Standard: u.Standard}
	}
	prog.each(func(u *unit) {
		meta := metas[u]
		for _, dep := range u.deps {
			meta.Imports = append(meta.Imports, dep.path)
		}
		for _, file := range u.text {
			meta.Size += int64(len(file.Text))
		}
		if u.fixed && !u.Standard {
			for _, path := range u.files() {
				if info, err := os.Stat(path); err == nil {
					meta.Size += info.Size()
				}
			}
		}
	})
	for _, u := range prog.units {
		u.dep = catalog.Describe(*metas[u], prog.Dependency)
		u.dep.Readable = u.dep.Readable && !u.own && u.ForTest == "" && len(u.CgoFiles) == 0 && u.Error == nil
	}
}

// Dependency describes a package that is not the user's.
func (prog *Program) Dependency(path string) ir.Dependency {
	if u := prog.byID[path]; u != nil {
		return u.dep
	}
	return ir.Dependency{}
}

// Read returns as much of a readable dependency as the user's code may reach.
// It returns nil if that has errors.
func (prog *Program) Read(path string) *ir.Package {
	u := prog.byID[path]
	if u == nil || !u.dep.Readable {
		return nil
	}
	if await(prog.ctx, func() { prog.readOnce(u) }) != nil {
		return nil
	}
	u.note(u.readErrs)
	if u.code != nil {
		prog.readAhead(u.code)
	}
	return u.code
}

// readAhead reads the dependencies and models that packages use, on the cores that the
// evaluator leaves idle. It will ask for most of them.
func (prog *Program) readAhead(packages ...*ir.Package) {
	if cap(prog.idleCores) == 0 {
		return
	}
	go func() {
		seen := map[*unit]bool{nil: true}
		visit := func(name string) {
			path, _ := ir.Split(name)
			u := prog.byID[path]
			if seen[u] {
				return
			}
			if seen[u] = true; !u.dep.Readable && (u.own || !catalog.HasModel(path)) {
				return
			}
			select {
			case prog.idleCores <- struct{}{}:
				go func() {
					if u.dep.Readable {
						prog.readOnce(u)
					} else {
						catalog.Model(path)
					}
					<-prog.idleCores
				}()
			case <-prog.ctx.Done():
			}
		}
		for _, p := range packages {
			references(p, visit, func(string) {})
		}
	}()
}

func (prog *Program) readOnce(u *unit) {
	u.read.Do(func() {
		// Most edits name nothing new in a dependency, and then no part of one need be selected again.
		shortcut := prog.key("reached", u.ImportPath, prog.reach().key.String())
		if key, _ := prog.cache.Get(shortcut); len(key) == len(cache.Key{}) {
			if u.code, _ = prog.cachedCode(cache.Key(key)); u.code != nil {
				return
			}
		}
		if key := prog.readSelected(u); u.code != nil {
			prog.store(func() { prog.cache.Put(shortcut, key[:]) })
		}
	})
}

// readSelected gives a dependency the IR of what is selected in it, and returns the key of that.
func (prog *Program) readSelected(u *unit) (key cache.Key) {
	s := prog.library()
	if s == nil || prog.ctx.Err() != nil {
		return key
	}
	files := s.selection.Code(u.source)
	parts := []string{"dependency", string(u.content[:])}
	for _, file := range files {
		parts = append(parts, file.Text)
	}
	key = prog.keyWithImports(u, parts...)
	if u.code, _ = prog.cachedCode(key); u.code != nil {
		return key
	}
	if c := s.check(u, files); c.ok() {
		if u.code, u.readErrs = prog.lower(u, c); len(u.readErrs) == 0 && prog.cache != nil {
			prog.store(func() { prog.cache.Put(key, ir.Encode(u.code)) })
		}
	}
	return key
}
