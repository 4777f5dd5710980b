// Package outline cuts packages down to the declarations that other code
// needs, before they are parsed.
//
// A module reaches a few percent of what its dependencies declare, and parsing
// and type-checking the rest is most of what a loader does. Which declarations
// are needed is decided by name alone. That keeps some too many, and never one
// too few: Go has no way to refer to something without naming it or an
// interface that lists it.
package outline

import (
	"strconv"
	"strings"
	"sync"
)

// File is a source file.
type File struct {
	Name, Text string
}

// Package is a package whose files are read when they are first needed.
type Package struct {
	Name    string
	Imports map[string]*Package // by the path that the source gives
	Read    func() []File

	once    sync.Once
	files   []*file
	decls   []decl
	named   map[string]int   // of all but methods
	methods map[string][]int // by receiver; "" has those declared on an alias
}

type file struct {
	File
	header     int // where the imports end
	imports    map[string]*Package
	dotImports []*Package
}

func (f *file) isGenerated() bool { return strings.Contains(f.Text[:f.header], "// Code generated ") }

// A decl is a function, or one spec of a declaration. Constants that depend on
// their place in a group are one decl.
type decl struct {
	file       *file
	keyword    string
	name       string // the first
	lead       int    // where the comments before it start
	start, end int    // after the keyword
	cut        int    // where the part starts that does not affect its type
	stop       int    // after its semicolon
	alias      bool
}

// api returns what an importer needs of the declaration.
func (d *decl) api() string { return d.file.Text[d.start:d.cut] }

func (p *Package) open() {
	p.once.Do(func() {
		p.named, p.methods = map[string]int{}, map[string][]int{}
		for _, source := range p.Read() {
			p.addFile(&file{File: source, imports: map[string]*Package{}})
		}
		for recv, methods := range p.methods {
			if i, ok := p.named[recv]; ok && p.decls[i].alias {
				p.methods[""] = append(p.methods[""], methods...)
			}
		}
	})
}

func (p *Package) addFile(f *file) {
	p.files = append(p.files, f)
	l := newLexer(f.Text)
	for lead := l.end; lead < len(f.Text); lead = l.end {
		l.next()
		d := decl{file: f, keyword: l.token(), lead: lead}
		switch d.keyword {
		case "package":
			l.finish()
			f.header = l.end
		case "import":
			l.next()
			l.specs(func(l *lexer, _ int) { p.addImport(f, l) })
			f.header = l.end
		case "func":
			l.next()
			p.addFunc(d, l)
		case "const", "type", "var":
			l.next()
			p.addSpecs(d, l)
		}
	}
}

// Header returns the part of a file that the go command reads: the package
// clause, the imports and the token after them.
func Header(text string) string {
	l := newLexer(text)
	for l.next(); l.kind == ';' || l.token() == "package" || l.token() == "import"; l.next() {
		l.finish()
	}
	return text[:l.end]
}

// finish moves to the end of a declaration or spec.
func (l *lexer) finish() {
	for !l.atEnd() {
		l.next()
	}
}

// specs visits the start of each spec of a declaration. In a group, lead is
// where the one before it stopped; a lone spec has -1.
func (l *lexer) specs(visit func(l *lexer, lead int)) {
	if l.kind == '(' {
		for in, lead := l.inside(), l.start+1; in.kind != eof; in.next() {
			visit(in, lead)
			in.finish()
			lead = in.end
		}
	} else {
		visit(l, -1)
	}
	l.finish()
}

func (p *Package) addImport(f *file, l *lexer) {
	name := ""
	if l.kind == word || l.kind == '.' {
		name = l.token()
		l.next()
	}
	path, _ := strconv.Unquote(l.token())
	switch imported := p.Imports[path]; {
	case imported == nil:
	case name == ".":
		f.dotImports = append(f.dotImports, imported)
	case name == "":
		f.imports[imported.Name] = imported
	default:
		f.imports[name] = imported
	}
}

func (p *Package) addFunc(d decl, l *lexer) {
	d.start = l.start
	recv := ""
	if l.kind == '(' {
		recv = receiver(l.inside())
		l.next()
	}
	d.name = l.token()
	for before := ""; !l.atEnd(); l.next() {
		if l.kind != '{' || before == "struct" || before == "interface" {
			d.cut = l.end
		}
		before = l.token()
	}
	if recv == "" {
		p.named[d.name] = len(p.decls)
	} else {
		p.methods[recv] = append(p.methods[recv], len(p.decls))
	}
	p.add(d, l)
}

// receiver returns the name of the type in a receiver.
func receiver(l *lexer) (name string) {
	for ; l.kind != eof; l.next() {
		switch l.kind {
		case word:
			name = l.token()
		case '(':
			name = receiver(l.inside())
		}
	}
	return name
}

func (p *Package) add(d decl, l *lexer) {
	d.end, d.stop = l.start, l.end
	d.cut = max(d.cut, d.start)
	p.decls = append(p.decls, d)
}

func (p *Package) addSpecs(d decl, l *lexer) {
	if d.keyword == "const" && l.kind == '(' && ordered(*l) {
		d.start, d.cut = l.start, l.end
		l.specs(func(l *lexer, _ int) { p.addNames(&d, l) })
		p.add(d, l)
		return
	}
	l.specs(func(l *lexer, lead int) {
		d := d
		if lead >= 0 {
			d.lead = lead
		}
		d.start = l.start
		p.addNames(&d, l)
		if d.keyword == "var" {
			d.cut = typedPart(l)
		} else {
			d.alias = d.keyword == "type" && l.kind == '='
			l.finish()
			d.cut = l.start
		}
		p.add(d, l)
	})
}

func (p *Package) addNames(d *decl, l *lexer) {
	d.name = l.token()
	for l.kind == word {
		p.named[l.token()] = len(p.decls)
		if l.next(); l.kind != ',' {
			return
		}
		l.next()
	}
}

// ordered reports whether a constant of the group uses iota or repeats the one before.
func ordered(l lexer) bool {
	found := strings.Contains(l.token(), "iota")
	l.specs(func(l *lexer, _ int) {
		for !l.atEnd() && l.kind != '=' {
			l.next()
		}
		found = found || l.kind != '='
	})
	return found
}

// typedPart reads a var spec from after its names, and returns where the part
// ends that decides its type: after the type, or else after the opening brace
// of a literal that ends the spec.
func typedPart(l *lexer) (end int) {
	if l.kind != '=' {
		for ; !l.atEnd() && l.kind != '='; l.next() {
			end = l.end
		}
		l.finish()
		return end
	}
	counted := false // the literal gives an array its length
	for ; !l.atEnd(); l.next() {
		counted = counted || l.kind == '[' && strings.Contains(l.token(), "...")
		if end = l.end; l.kind == '{' && !counted {
			end = l.start + 1
		}
	}
	return end
}
