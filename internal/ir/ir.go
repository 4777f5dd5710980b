// Package ir defines the small form of Go that the evaluator runs.
//
// It is plain data with no link to go/types, so it can be cached and sent as
// analysis facts. Things are named by strings: "net/http:Client.Do" is a
// method, "*net/http:Client" a type, "example.com/app:main$1" a closure.
// Fields go by name, so a catalog model need declare only those that matter.
package ir

import (
	"cmp"
	"fmt"
	"strings"
)

// Pos is a place in a source file. File is absolute, and Col counts bytes
// from 1. Neither follows //line directives.
type Pos struct {
	File      string
	Line, Col int
}

// IsValid reports whether p names a place.
func (p Pos) IsValid() bool { return p.Line > 0 }

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// Compare orders positions by file, line and column.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(strings.Compare(p.File, q.File), p.Line-q.Line, p.Col-q.Col)
}

// A Program is what a driver gives the evaluator.
type Program interface {
	// Own returns the user's packages, each after those it imports.
	Own() []*Package
	// Dependency describes any other package, and must be cheap.
	Dependency(path string) Dependency
	// Read returns the code of a dependency that is Readable, or nil. It may
	// leave out the functions that the user's code cannot reach.
	Read(path string) *Package
}

// Dependency is what is known of a package without reading its code.
type Dependency struct {
	Version  string // of its module
	Network  bool   // it can make remote calls
	Readable bool   // its source is worth reading
}

// Package is the lowered form of one Go package.
type Package struct {
	Path, Name  string
	Funcs       []*Func // with closures, and the initializer "init"
	Types       []*Type
	Conversions []Conversion
}

// Conversion says that a package puts a named type in a named interface.
type Conversion struct{ From, To string }

// Type is a named type.
type Type struct {
	Name      string
	Interface bool
	Fields    []Field
	Methods   []Method // declared on it; for an interface, all of them
}

// Field is a field of a struct type.
type Field struct {
	Name     string
	Wire     string // its name in JSON, where a tag gives one
	Embedded string // its type, if it is embedded
	Tagged   bool   // it has a tag, as for a decoder
	Setting  bool   // and not only for a format of messages
	Default  string // that the tag gives
}

// Method is a method of a named type. Its code is the Func "Type.Name".
type Method struct {
	Name    string
	Pointer bool // the receiver is a pointer
}

// Split divides the name of a function or type into package path and the rest.
func Split(name string) (pkg, local string) {
	pkg, local, ok := strings.Cut(strings.TrimLeft(name, "*"), ":")
	if !ok {
		return "", name
	}
	return pkg, local
}

// Base returns a name without its package and type: "Do".
func Base(name string) string { return name[strings.LastIndexAny(name, ".:")+1:] }

// Short renders a name as Go code would: "http.Client.Do".
func Short(name string) string {
	pkg, local := Split(name)
	local, _, _ = strings.Cut(local, "$")
	if pkg == "" {
		return local
	}
	return PackageName(pkg) + "." + local
}

// PackageName guesses a package's name from its path, for messages.
func PackageName(path string) string {
	parts := strings.Split(path, "/")
	last := parts[len(parts)-1]
	if len(parts) > 1 && len(last) > 1 && last[0] == 'v' && strings.Trim(last[1:], "0123456789") == "" {
		parts = parts[:len(parts)-1]
		last = parts[len(parts)-1]
	}
	if last == "go" && len(parts) > 1 { // a keyword, so the name is in what comes before
		last = parts[len(parts)-2]
	}
	last, _, _ = strings.Cut(last, ".") // as in nats.go and yaml.v3
	return strings.TrimPrefix(last, "go-")
}
