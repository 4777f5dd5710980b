// Package catalog says what known libraries do.
//
// There are three ways to know a package. A model, in _models, is a short
// stand-in written in Go. A Nature says that a package does nothing that
// matters here. Any other dependency is read from its own source.
package catalog

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// Meta is what a driver knows of a dependency before reading it.
type Meta struct {
	Path     string
	Version  string
	Standard bool
	Size     int64 // bytes of Go source
	Imports  []string
}

// The most source that is read of a dependency, in bytes. A small one may be a
// retry helper, a breaker or an error wrapper; a larger one matters only as a client.
const (
	mostOfHelper = 80 << 10
	mostOfClient = 12 << 20
)

// generics is a helper that is large only because it has so many small functions.
const generics = "github.com/samber/lo"

// Describe decides how the evaluator treats a dependency. imported must give
// the result of Describe for each of its imports.
func Describe(m Meta, imported func(path string) ir.Dependency) ir.Dependency {
	d := ir.Dependency{Version: m.Version}
	switch {
	case m.Standard:
		d.Network = m.Path == "net/http" || m.Path == "database/sql" || m.Path == "crypto/tls"
		return d
	case NatureOf(m.Path) != Unknown:
		return d
	}
	for _, path := range m.Imports {
		d.Network = d.Network || imported(path).Network
	}
	d.Readable = !HasModel(m.Path) && (m.Size <= mostOfHelper && mayHelp(m) || m.Path == generics || d.Network && m.Size <= mostOfClient)
	return d
}

// mayHelp reports whether a package could wait, limit goroutines, wrap errors or
// take the address of a setting.
func mayHelp(m Meta) bool {
	return slices.Contains(m.Imports, "time") || slices.Contains(m.Imports, "context") || strings.Contains(m.Path, "err") ||
		m.Size <= mostOfHelper/10 || slices.Contains(m.Imports, "sync") && m.Size <= mostOfHelper/4
}

// Entry describes an in-house function that reslint cannot see through.
// Func is "import/path.Func" or "import/path.Type.Method".
type Entry struct {
	Func     string
	Remote   bool    // it makes a remote call
	Attempts int     // it retries, with jitter, this many attempts in all
	Timeout  float64 // it bounds the calls under it, in nanoseconds
}

// Custom is what the user's configuration adds to the catalog.
type Custom struct {
	Entries    []Entry
	KeyHeaders []string // headers that are idempotency keys
	SafePosts  []string // globs of URL paths whose POSTs are safe to repeat
}
