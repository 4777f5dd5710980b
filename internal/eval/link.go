package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// A pkg is a package as the evaluator knows it: by its code, by a model, or
// only by name.
type pkg struct {
	path     string
	own      bool
	main     bool
	suite    bool // of the user's: it declares tests outside of test files
	helps    bool // of the user's: it is named as one that only tests import
	online   bool // of the user's: it mentions a package that can make remote calls
	model    bool
	nature   catalog.Nature
	dep      ir.Dependency
	code     *ir.Package
	funcs    map[string]*ir.Func
	types    map[string]*ir.Type
	loaded   bool
	reflects tristate // it sets values by reflection
	started  bool     // its initializer has run
}

// A function is anything that can be called. With neither code nor native, it
// is opaque.
type function struct {
	name   string
	local  string // without the package
	pkg    *pkg
	hash   uint64
	native native
	code   *ir.Func
	own    bool // the user wrote it
	custom *catalog.Entry
	self   *value    // as a func value
	method *function // of a method value

	visited []bool // for each block
	linked  bool
	blocks  [][]site
	consts  []*value

	watching, lazy, exiting tristate

	// What running it has shown.
	reached  bool   // from a root
	captured *value // by the last closure made of it
	queued   int    // times, as a callback
	active   int
	runs     int
	cost     int // steps, of the dearest run
	wasted   int // steps, since a run last discovered something
	effects  effects
	fills    bool   // it has had an argument of type any decoded into
	writes   uint64 // a Bloom filter of the fields that it sets in older objects
}

// effects are what a function does that makes it worth running again.
type effects uint8

const (
	callsRemote effects = 1 << iota
	waits
	builds     // clients, contexts or breakers
	dispatches // it calls funcs or interfaces of the user's
	decodes    // it may set what it is given by reflection

	telling = callsRemote | waits | builds
)

// A site is an instruction, with what has been worked out about it.
type site struct {
	*ir.Instr
	fn     *function
	block  int32
	index  int32
	callee *function
	typ    *typeInfo
	visits int32
	ranIn  int // the last frame in which it returned
	again  tristate
}

type tristate uint8

const (
	undecided tristate = iota
	sure
	never
)

// decide asks a question the first time, and then keeps to the answer.
func (t *tristate) decide(question func() bool) bool {
	if *t == undecided {
		if *t = never; question() {
			*t = sure
		}
	}
	return *t == sure
}

func (s *site) pos() ir.Pos {
	if s == nil {
		return ir.Pos{}
	}
	return ir.Pos{File: cmp.Or(s.File, s.fn.code.File), Line: int(s.Line), Col: int(s.Col)}
}

func (s *site) hash() uint64 { return mix(s.fn.hash, uint64(s.block)<<20|uint64(s.index)) }

func (fn *function) pos() ir.Pos {
	return ir.Pos{File: fn.code.File, Line: int(fn.code.Line), Col: int(fn.code.Col)}
}

func hasInstr(code *ir.Func, match func(ir.Instr) bool) bool {
	return slices.ContainsFunc(code.Blocks, func(b ir.Block) bool { return slices.ContainsFunc(b.Instrs, match) })
}

// short returns the name after the last dot.
func (fn *function) short() string { return fn.local[strings.LastIndexByte(fn.local, '.')+1:] }

func (e *evaluator) pkg(path string) *pkg {
	p := e.pkgs[path]
	if p == nil {
		p = &pkg{path: path, nature: catalog.NatureOf(path), model: catalog.HasModel(path), dep: e.prog.Dependency(path)}
		e.pkgs[path] = p
	}
	return p
}

// load fetches a package's code, the first time that it is needed.
func (e *evaluator) load(p *pkg) *pkg {
	if p.loaded {
		return p
	}
	p.loaded = true
	switch {
	case p.own:
	case p.model:
		p.code = catalog.Model(p.path)
	case p.dep.Readable:
		p.code = e.prog.Read(p.path)
	}
	if p.code != nil {
		p.funcs = make(map[string]*ir.Func, len(p.code.Funcs))
		for _, fn := range p.code.Funcs {
			p.funcs[fn.Name] = fn
		}
		p.types = make(map[string]*ir.Type, len(p.code.Types))
		for _, t := range p.code.Types {
			p.types[t.Name] = t
		}
	}
	return p
}

// function returns the function of a name, without loading it.
func (e *evaluator) function(name string) *function {
	fn := e.funcs[name]
	if fn == nil {
		path, local := ir.Split(name)
		fn = &function{name: name, local: local, pkg: e.pkg(path), hash: hashString(name), native: natives[name], custom: e.custom[path+"."+local]}
		fn.self = refTo(ref{fn: fn})
		e.funcs[name] = fn
	}
	return fn
}

// link makes a function ready to run, and reports whether it has code.
func (e *evaluator) link(fn *function) bool {
	if fn.linked {
		return fn.code != nil
	}
	fn.linked = true
	if fn.code = e.load(fn.pkg).funcs[fn.name]; fn.code == nil {
		return false
	}
	fn.own = fn.pkg.own && fn.code.Flags&ir.IsGenerated == 0
	count := 0
	for _, block := range fn.code.Blocks {
		count += len(block.Instrs)
	}
	sites := make([]site, 0, count)
	fn.blocks = make([][]site, len(fn.code.Blocks))
	for b, block := range fn.code.Blocks {
		for i := range block.Instrs {
			sites = append(sites, site{Instr: &block.Instrs[i], fn: fn, block: int32(b), index: int32(i)})
		}
		fn.blocks[b] = sites[len(sites)-len(block.Instrs):]
	}
	fn.visited = make([]bool, len(fn.blocks))
	fn.consts = make([]*value, len(fn.code.Consts))
	return true
}

func (e *evaluator) constant(c ir.Const) *value {
	switch c.Kind {
	case ir.ConstZero:
		return zero
	case ir.ConstTrue:
		return yes
	case ir.ConstNumber:
		return number(c.Num)
	case ir.ConstString:
		if c.Text == "" {
			return zero
		}
		return text(strings.ReplaceAll(c.Text, holeStart, ""))
	case ir.ConstFunc:
		return e.function(c.Text).self
	case ir.ConstGlobal:
		return e.global(c.Text)
	}
	return unknown
}

func (e *evaluator) callee(s *site) *function {
	if s.callee == nil {
		s.callee = e.function(s.Name)
	}
	return s.callee
}

func (e *evaluator) typeAt(s *site) *typeInfo {
	if s.typ == nil {
		s.typ = e.typeNamed(s.Type)
	}
	return s.typ
}

// foreign is the content of a dependency's variable that no code has set.
var foreign = &value{flags: open}

// global returns the address of a package variable. A dependency's initializer
// runs only if one of its variables is used.
func (e *evaluator) global(name string) *value {
	if v := e.globals[name]; v != nil {
		return v
	}
	path, local := ir.Split(name)
	p := e.pkg(path)
	e.objects++
	obj := &object{id: e.objects, hash: hashString(name), base: zero, settled: true, global: true, exported: p.own && isExported(local), borrowed: !p.own}
	if !p.own {
		obj.base = foreign
	}
	v := refTo(ref{obj: obj})
	v.text = ir.Short(name)
	e.globals[name] = v
	if !p.own {
		e.initialize(p)
	}
	return v
}
