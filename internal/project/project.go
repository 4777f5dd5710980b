// Package project holds reslint's name, version and addresses.
package project

import "runtime/debug"

const (
	// Name is the name of the command.
	Name = "reslint"
	// Module is the path of the root module.
	Module = "github.com/reslint/reslint"
	// URL is the project's home page.
	URL = "https://" + Module
	// DocsURL is the folder that holds the manual.
	DocsURL = URL + "/blob/main/docs"
)

// Version returns the version that the go command stamped into the binary, or
// "devel" if there is none.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == Module && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return "devel"
}
