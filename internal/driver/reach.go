package driver

import (
	"maps"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/cache"
	"github.com/reslint/reslint/internal/driver/outline"
	"github.com/reslint/reslint/internal/ir"
)

// calledByName are methods that the evaluator and the catalog's models find
// with a type assertion, so that no code that is read need name them.
var calledByName = strings.Fields("Unwrap Is As Timeout Temporary GRPCStatus String Read Write Seek Close RoundTrip")

// A reach is all that the user's IR names in its dependencies.
type reach struct {
	objects, methods []string
	key              cache.Key // of those, and of the dependencies themselves
}

func (prog *Program) findReach() *reach {
	objects, methods := map[string]bool{}, map[string]bool{}
	for _, u := range prog.own {
		references(u.code, func(name string) { objects[name] = true }, func(name string) { methods[name] = true })
	}
	maps.DeleteFunc(objects, func(name string, _ bool) bool {
		path, _ := ir.Split(name)
		return prog.byID[path] == nil || prog.byID[path].own
	})
	r := &reach{objects: slices.Sorted(maps.Keys(objects)), methods: slices.Sorted(maps.Keys(methods))}
	parts := slices.Concat(r.objects, r.methods)
	for _, u := range prog.units {
		if !u.own {
			parts = append(parts, string(u.api[:]))
		}
	}
	r.key = prog.key(parts...)
	return r
}

// openLibrary selects the code in dependencies that the user's IR can reach.
// That depends on the IR alone, not on what is cached or has been read.
func (prog *Program) openLibrary() *session {
	readable := map[*outline.Package]bool{}
	for _, u := range prog.units {
		readable[u.source] = u.dep.Readable
	}
	s := prog.newSession(prog.ctx, func(p *outline.Package) bool { return readable[p] })
	for _, name := range slices.Concat(calledByName, prog.reach().methods) {
		s.selection.Method(nil, name)
	}
	for _, name := range prog.reach().objects {
		path, local := ir.Split(name)
		if recv, method, ok := strings.Cut(local, "."); ok {
			s.selection.MethodOf(prog.byID[path].source, recv, method)
		} else {
			s.selection.Name(prog.byID[path].source, local)
		}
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
