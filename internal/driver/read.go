package driver

import (
	"os"
	"strings"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/driver/outline"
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

// readAhead reads the dependencies that packages use, on the cores that the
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
			if seen[u] || !u.dep.Readable {
				return
			}
			seen[u] = true
			select {
			case prog.idleCores <- struct{}{}:
				go func() {
					prog.readOnce(u)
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
		s := prog.library()
		if s == nil || prog.ctx.Err() != nil {
			return
		}
		files := s.selection.Code(u.source)
		parts := []string{"dependency", string(u.content[:])}
		for _, file := range files {
			parts = append(parts, file.Text)
		}
		key := prog.keyWithImports(u, parts...)
		if u.code, _ = prog.cachedCode(key); u.code != nil {
			return
		}
		c := s.check(u, files)
		if !c.ok() {
			return
		}
		if u.code, u.readErrs = prog.lower(u, c); len(u.readErrs) == 0 && prog.cache != nil {
			prog.store(func() { prog.cache.Put(key, ir.Encode(u.code)) })
		}
	})
}

// calledByName are methods that the evaluator and the catalog's models find
// with a type assertion, so that no code that is read need name them.
var calledByName = strings.Fields("Unwrap Is As Timeout Temporary GRPCStatus String Read Write Seek Close RoundTrip")

// openLibrary selects the code in dependencies that the user's IR can reach.
// That depends on the IR alone, not on what is cached or has been read.
func (prog *Program) openLibrary() *session {
	readable := map[*outline.Package]bool{}
	for _, u := range prog.units {
		readable[u.source] = u.dep.Readable
	}
	s := prog.newSession(prog.ctx, func(p *outline.Package) bool { return readable[p] })
	for _, name := range calledByName {
		s.selection.Method(nil, name)
	}
	seen := map[string]bool{"": true}
	object := func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		path, local := ir.Split(name)
		if u := prog.byID[path]; u != nil && !u.own {
			if recv, method, ok := strings.Cut(local, "."); ok {
				s.selection.MethodOf(u.source, recv, method)
			} else {
				s.selection.Name(u.source, local)
			}
		}
	}
	for _, u := range prog.own {
		references(u.code, object, func(method string) { s.selection.Method(nil, method) })
	}
	if s.selection.Close(prog.ctx) != nil {
		return nil
	}
	return s
}

// references visits the functions, variables and types that p names, and the
// methods that it may call through an interface.
func references(p *ir.Package, object, method func(name string)) {
	for _, t := range p.Types {
		for _, field := range t.Fields {
			object(field.Embedded)
		}
		for _, m := range t.Methods {
			if t.Interface {
				method(m.Name)
			}
		}
	}
	for _, fn := range p.Funcs {
		for _, param := range fn.Params {
			object(param.Type)
		}
		for _, c := range fn.Consts {
			if c.Kind == ir.ConstFunc || c.Kind == ir.ConstGlobal {
				object(c.Text)
				// A method expression, which may be an interface's.
				if _, local := ir.Split(c.Text); strings.Contains(local, ".") {
					method(local[strings.IndexByte(local, '.')+1:])
				}
			}
		}
		for _, block := range fn.Blocks {
			for i := range block.Instrs {
				in := &block.Instrs[i]
				object(in.Type)
				switch in.Op {
				case ir.Call:
					object(in.Name)
				case ir.CallMethod, ir.Bind, ir.Assert:
					for name := range strings.SplitSeq(in.Name, ",") {
						method(name)
					}
				}
			}
		}
	}
}
