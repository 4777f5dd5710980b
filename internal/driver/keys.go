package driver

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/reslint/reslint/internal/cache"
)

// executableHash keeps one build of reslint from using the entries of another.
var executableHash = sync.OnceValue(func() string {
	path, _ := os.Executable()
	if file, err := os.Open(path); err == nil {
		defer func() { _ = file.Close() }()
		hash := sha256.New()
		if _, err := io.Copy(hash, file); err == nil {
			return string(hash.Sum(nil))
		}
	}
	return rand.Text() // so that no entry is ever taken for this build's
})

// key returns the key of an entry, given what it depends on besides this
// program and the go command's settings.
func (g *graph) key(parts ...string) cache.Key {
	if g.cache == nil {
		return cache.Key{}
	}
	return cache.NewKey(append(parts, executableHash(), g.envKey)...)
}

// setInterfaceKeys sets the api of each unit. An edit that importers cannot
// see leaves it as it was, and so their IR stays cached.
func (prog *Program) setInterfaceKeys() {
	if prog.cache == nil {
		return
	}
	prog.each(func(u *unit) {
		if u.api = u.content; u.own && !u.usesCgo() {
			u.api = cache.NewKey(u.ImportPath, u.goVersion(), u.source.Interface())
		}
	})
	for _, u := range prog.units {
		u.api = prog.keyWithImports(u, string(u.api[:]))
	}
}

// keyWithImports returns a key for the parts and for all that u imports.
func (g *graph) keyWithImports(u *unit, parts ...string) cache.Key {
	for _, dep := range u.deps {
		parts = append(parts, string(dep.api[:]))
	}
	return g.key(parts...)
}

func (prog *Program) codeKey(u *unit) cache.Key {
	return prog.keyWithImports(u, "own", string(u.content[:]))
}

// resultKey returns the key of a result, given what each unit adds to it.
func (prog *Program) resultKey(settings []byte, keyOf func(*unit) cache.Key) cache.Key {
	parts := []string{"result", prog.moduleDir, string(settings)}
	for _, r := range prog.opts.Rules {
		parts = append(parts, r.Name)
	}
	for _, u := range prog.units {
		key := keyOf(u)
		parts = append(parts, string(key[:]), fmt.Sprint(u.own, u.matched))
	}
	return prog.key(parts...)
}
