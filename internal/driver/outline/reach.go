package outline

import (
	"context"
	"go/token"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// A Selection is the set of declarations that some code needs. Name the roots,
// call Close, and then ask for the files.
//
// A method is needed if its type is, and its name follows a dot or stands in an
// interface somewhere in what is needed.
type Selection struct {
	deep    func(*Package) bool
	parts   map[*Package]*part
	busy    []*part
	wanted  map[methodName]bool
	waiting map[methodName][]method // those whose type is needed
}

// A methodName is private to a package unless it is exported.
type methodName struct {
	pkg  *Package
	name string
}

func nameIn(p *Package, name string) methodName {
	if token.IsExported(name) {
		p = nil
	}
	return methodName{p, name}
}

// need says how much of a declaration is needed.
type need uint8

const (
	needAPI  need = 1 << iota // by the type checker, for an importer
	needCode                  // with its body or value
)

type method struct {
	part *part
	decl int
	need need
}

// A part is what is needed of one package. Parts grow side by side, in rounds,
// and between rounds hand on what they found.
type part struct {
	*Package
	all     need // what a reference from outside needs
	needs   []need
	queue   []func()
	seen    map[reference]bool
	found   []reference // since the last round
	methods []method    // of types found since the last round
}

// A reference is to a name in another package or, with no package, to a method.
type reference struct {
	pkg  *Package
	name string
}

// Select starts an empty selection. In the packages for which deep is true,
// it follows bodies as well as signatures.
func Select(deep func(*Package) bool) *Selection {
	s := &Selection{deep: deep, parts: map[*Package]*part{}, wanted: map[methodName]bool{}, waiting: map[methodName][]method{}}
	s.Method(nil, "Error") // its interface is predeclared
	return s
}

// Uses selects all that the code of p uses in other packages.
func (s *Selection) Uses(p *Package) {
	s.later(p, func(t *part) {
		for _, f := range p.files {
			t.scan(f, f.Text[f.header:], 0)
		}
	})
}

// Name selects a declaration of p, if there is one.
func (s *Selection) Name(p *Package, name string) {
	s.later(p, func(t *part) { t.markName(name, t.all) })
}

// Method selects the methods with this name, as code in p spells it.
func (s *Selection) Method(p *Package, name string) {
	key := nameIn(p, name)
	if s.wanted[key] {
		return
	}
	s.wanted[key] = true
	for _, m := range s.waiting[key] {
		s.markMethod(m)
	}
	delete(s.waiting, key)
}

// MethodOf selects a type of p and one method, which may be a promoted one.
func (s *Selection) MethodOf(p *Package, recv, name string) {
	s.later(p, func(t *part) {
		t.markName(recv, t.all)
		for _, i := range p.methods[recv] {
			if p.decls[i].name == name {
				t.mark(i, t.all)
				return
			}
		}
		t.refer(nil, name)
	})
}

func (s *Selection) markMethod(m method) {
	s.later(m.part.Package, func(t *part) { t.mark(m.decl, m.need) })
}

func (s *Selection) later(p *Package, step func(*part)) {
	t := s.parts[p]
	if t == nil {
		t = &part{Package: p, all: needAPI, seen: map[reference]bool{}}
		if s.deep(p) {
			t.all |= needCode
		}
		s.parts[p] = t
		t.queue, s.busy = []func(){t.begin}, append(s.busy, t)
	}
	if len(t.queue) == 0 {
		s.busy = append(s.busy, t)
	}
	t.queue = append(t.queue, func() { step(t) })
}

// Close adds all that the selected declarations need in turn.
func (s *Selection) Close(ctx context.Context) error {
	for len(s.busy) > 0 {
		round := s.busy
		s.busy = nil
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, t := range round {
			group.Go(func() error {
				for len(t.queue) > 0 && ctx.Err() == nil {
					step := t.queue[0]
					t.queue = t.queue[1:]
					step()
				}
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for _, t := range round {
			s.handOn(t)
		}
	}
	return nil
}

func (s *Selection) handOn(t *part) {
	for _, ref := range t.found {
		if ref.pkg == nil {
			s.Method(t.Package, ref.name)
		} else {
			s.Name(ref.pkg, ref.name)
		}
	}
	for _, m := range t.methods {
		if key := nameIn(t.Package, t.decls[m.decl].name); s.wanted[key] {
			s.markMethod(m)
		} else {
			s.waiting[key] = append(s.waiting[key], m)
		}
	}
	t.found, t.methods = t.found[:0], t.methods[:0]
}

func (t *part) begin() {
	t.open()
	t.needs = make([]need, len(t.decls))
	t.offer("", t.all)
	for i := range t.decls {
		// A generated init only registers the types of its file, and so would select them all.
		if d := &t.decls[i]; d.name == "init" && d.keyword == "func" && !d.file.isGenerated() {
			t.mark(i, t.all&needCode)
		}
	}
}

func (t *part) markName(name string, n need) {
	if i, ok := t.named[name]; ok && name != "_" && name != "init" {
		t.mark(i, n)
	}
}

func (t *part) mark(i int, n need) {
	if n &^= t.needs[i]; n == 0 {
		return
	}
	t.needs[i] |= n
	d := &t.decls[i]
	if d.keyword == "type" {
		t.offer(d.name, n)
	}
	t.queue = append(t.queue, func() {
		t.scan(d.file, d.api(), n)
		if n&needCode != 0 {
			t.scan(d.file, d.file.Text[d.cut:d.end], needCode)
		}
	})
}

// offer makes the methods of a type wait for their names to be wanted.
func (t *part) offer(recv string, n need) {
	for _, i := range t.Package.methods[recv] {
		t.methods = append(t.methods, method{t, i, n})
	}
}

// scan follows the names in some code. Those of this package get the need n.
func (t *part) scan(f *file, code string, n need) {
	mentions(code, func(m mention) {
		if m.selected || m.method {
			// Even after a package's name, which a variable may shadow.
			t.refer(nil, m.name)
		}
		if m.selected {
			if imported := f.imports[m.qualifier]; imported != nil {
				t.refer(imported, m.name)
			}
			return
		}
		if n != 0 {
			t.markName(m.name, n)
		}
		for _, imported := range f.dotImports {
			t.refer(imported, m.name)
		}
	})
}

func (t *part) refer(p *Package, name string) {
	if ref := (reference{p, name}); !t.seen[ref] {
		t.seen[ref] = true
		t.found = append(t.found, ref)
	}
}
