package driver

import (
	"context"
	"fmt"
	"go/ast"
	"runtime"
	"slices"
	"sync"

	"github.com/reslint/reslint/internal/cache"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/lower"
)

// Program is the main modules and their dependencies. It implements ir.Program.
type Program struct {
	*graph
	ctx    context.Context // kept because ir.Program's methods take none
	stop   context.CancelFunc
	writes sync.RWMutex // each write to the cache holds it for reading

	own       []*unit             // those that the evaluator sees
	codeKeys  map[*unit]cache.Key // of what each unit adds to a result
	reach     func() *reach
	library   func() *session // for reading dependencies; nil once cancelled
	idleCores chan struct{}   // holds a token for each that is reading ahead
}

// Load lowers the packages of the main modules, whatever the patterns match.
// The program is usable until ctx ends or Close is called.
func Load(ctx context.Context, opts Options) (*Program, error) {
	prog, err := newProgram(ctx, opts)
	if err != nil {
		return nil, err
	}
	if err := prog.load(); err != nil {
		prog.Close()
		return nil, err
	}
	return prog, nil
}

// Close stops the reading of dependencies, and waits for writes to the cache.
func (prog *Program) Close() {
	prog.writes.Lock()
	defer prog.writes.Unlock()
	prog.stop()
}

// store lets put cache what the run has made, unless that may have been cut short.
func (prog *Program) store(put func()) {
	prog.writes.RLock()
	defer prog.writes.RUnlock()
	if prog.ctx.Err() == nil && prog.repeatable() {
		put()
	}
}

// Own returns the user's healthy packages, each after those it imports.
func (prog *Program) Own() []*ir.Package {
	own := make([]*ir.Package, len(prog.own))
	for i, u := range prog.own {
		own[i] = u.code
	}
	return own
}

func newProgram(ctx context.Context, opts Options) (*Program, error) {
	opts.progress("loading")
	g, err := newGraph(ctx, opts, true)
	if err != nil {
		return nil, err
	}
	prog := &Program{graph: g, idleCores: make(chan struct{}, runtime.GOMAXPROCS(0)-1)}
	prog.ctx, prog.stop = context.WithCancel(ctx)
	prog.reach, prog.library = sync.OnceValue(prog.findReach), sync.OnceValue(prog.openLibrary)
	return prog, nil
}

// load gives each of the user's packages its IR, or its errors.
func (prog *Program) load() error {
	prog.prepareCgo(prog.ctx)
	prog.describe()
	prog.setInterfaceKeys()
	var mu sync.Mutex
	encodings := map[*unit]cache.Key{}
	keep := func(u *unit, code *ir.Package, data []byte) {
		key := cache.NewKey(string(data))
		mu.Lock()
		defer mu.Unlock()
		u.code, encodings[u] = code, key
	}
	prog.each(func(u *unit) {
		if u.own {
			if code, data := prog.cachedCode(prog.codeKey(u)); code != nil {
				keep(u, code, data)
			}
		}
	})
	todo := slices.DeleteFunc(slices.Clone(prog.units), func(u *unit) bool { return u.broken() != nil || !u.own || u.code != nil })
	err := prog.checkAll(prog.ctx, todo, func(u *unit, c *checked) {
		code, errs := prog.lower(u, c)
		u.note(errs)
		var data []byte
		if code != nil && prog.cache != nil {
			if data = ir.Encode(code); len(errs) == 0 {
				prog.store(func() { prog.cache.Put(prog.codeKey(u), data) })
			}
		}
		keep(u, code, data)
	})
	if err != nil {
		return err
	}
	prog.chooseOwn()
	prog.codeKeys = map[*unit]cache.Key{}
	for _, u := range prog.units {
		if u.own && u.cause == nil && len(u.errs) == 0 {
			prog.codeKeys[u] = cache.NewKey(slices.Concat([]string{encodings[u].String()}, u.files(), u.Imports)...)
		} else {
			prog.codeKeys[u] = prog.keyWithImports(u, string(u.content[:]))
		}
	}
	return nil
}

// chooseOwn picks the healthy packages, each with its tests if those are healthy too.
func (prog *Program) chooseOwn() {
	place := map[string]int{}
	for _, u := range prog.units {
		if u.broken() != nil || u.code == nil {
			continue
		}
		if i, ok := place[u.path]; !ok {
			place[u.path], prog.own = len(prog.own), append(prog.own, u)
		} else if u.ForTest != "" {
			prog.own[i] = u
		}
	}
}

func (prog *Program) cachedCode(key cache.Key) (*ir.Package, []byte) {
	data, ok := prog.cache.Get(key)
	if !ok {
		return nil, nil
	}
	code, _ := ir.Decode(data) // nil if it fails
	return code, data
}

// lower returns the IR of a healthy package. If that panics, it finds the
// functions at fault by halving, and leaves them out.
func (g *graph) lower(u *unit, c *checked) (code *ir.Package, errs []Error) {
	attempt := func() any {
		return catch(func() {
			if g.opts.beforeLowering != nil {
				g.opts.beforeLowering(&c.Source)
			}
			code = lower.Package(c.Fset, c.Types, c.Files, c.Info)
		})
	}
	if attempt() == nil {
		return code, nil
	}
	var funcs []*ast.FuncDecl
	bodies := map[*ast.FuncDecl]*ast.BlockStmt{}
	for _, file := range c.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
				funcs, bodies[fn], fn.Body = append(funcs, fn), fn.Body, nil
			}
		}
	}
	if failure := attempt(); failure != nil {
		return nil, []Error{{Package: u.path, Message: fmt.Sprint("internal error: ", failure)}}
	}
	var restore func([]*ast.FuncDecl)
	restore = func(funcs []*ast.FuncDecl) {
		for _, fn := range funcs {
			fn.Body = bodies[fn]
		}
		failure := attempt()
		if failure == nil {
			return
		}
		for _, fn := range funcs {
			fn.Body = nil
		}
		if len(funcs) == 1 {
			errs = append(errs, internalError(u.position(c.Fset, funcs[0].Name.Pos()), u.path+":"+funcs[0].Name.Name, failure))
		} else if len(errs) <= mostErrors { // past that, the rest are given up too
			restore(funcs[:len(funcs)/2])
			restore(funcs[len(funcs)/2:])
		}
	}
	restore(funcs)
	return code, errs
}
