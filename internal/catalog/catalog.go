// Package catalog says what known libraries do.
package catalog

import "github.com/reslint/reslint/internal/ir"

// Meta is what a driver knows of a dependency before reading it.
type Meta struct {
	Path     string
	Version  string
	Standard bool
	Size     int64 // bytes of Go source
	Imports  []string
}

// Describe decides how the evaluator treats a dependency. imported must give
// the result of Describe for each of its imports.
func Describe(m Meta, imported func(path string) ir.Dependency) ir.Dependency {
	d := ir.Dependency{Version: m.Version}
	if m.Standard {
		d.Network = m.Path == "net/http" || m.Path == "net" || m.Path == "database/sql"
		return d
	}
	for _, path := range m.Imports {
		d.Network = d.Network || imported(path).Network
	}
	d.Readable = m.Size <= 64<<10 || d.Network && m.Size <= 1500<<10
	return d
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
