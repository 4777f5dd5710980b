package driver

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/reslint/reslint/internal/cache"
	"github.com/reslint/reslint/internal/driver/outline"
	"github.com/reslint/reslint/internal/ir"
)

// A graph is the packages of one run.
type graph struct {
	opts      Options
	env       *goEnv
	envKey    string
	cache     *cache.Cache
	moduleDir string
	units     []*unit // each after its imports
	byID      map[string]*unit
	scopes    bool // record scopes when type-checking
}

// A unit is a package, or a variant of one that a test needs.
type unit struct {
	*listed
	path    string           // as other packages import it
	imports map[string]*unit // by the path that the source gives
	deps    []*unit          // the same, in order
	own     bool             // the user's code
	matched bool             // and the user asked about it
	fixed   bool             // see isFixed

	text    []outline.File // read once and kept, unless fixed
	content cache.Key      // of its files and how it is built
	api     cache.Key      // of what an importer sees, its imports included

	source *outline.Package
	// exact is source, but with cgo run on the dependencies that use it.
	exact *outline.Package

	mu     sync.Mutex
	errs   []Error
	unsure bool  // an error had a cause outside the files, and may not recur
	cause  *unit // if it cannot be type-checked, the unit at fault

	code     *ir.Package
	dep      ir.Dependency
	read     sync.Once
	readErrs []Error // they count only if the evaluator asks for the code
}

// newGraph lists the packages that the patterns match, with their
// dependencies, and if whole is set all those of the main modules.
func newGraph(ctx context.Context, opts Options, whole bool) (_ *graph, err error) {
	tuneCollector()
	g := &graph{opts: opts, cache: cache.Open(), byID: map[string]*unit{}}
	if g.cache != nil {
		go executableHash() // while the go command runs
	}
	if g.opts.Dir, err = filepath.Abs(opts.Dir); err != nil {
		return nil, err
	}
	if len(opts.Patterns) == 0 {
		g.opts.Patterns = []string{"./..."}
	}
	if g.env, err = readEnv(ctx, g.opts.Dir); err != nil {
		return nil, err
	}
	g.envKey = fmt.Sprintf("%q", *g.env)
	modules, err := mainModules(ctx, g.opts.Dir, g.env)
	if err != nil {
		return nil, err
	}
	asked, added := widen(g.opts.Patterns, g.opts.Dir, modules)
	if len(asked) == 0 {
		return nil, fmt.Errorf("no Go module: there is no go.mod in %s or above it", g.opts.Dir)
	}
	if !whole {
		added = nil
	}
	if root := cmp.Or(g.env.GOMOD, g.env.GOWORK); root != "" {
		g.moduleDir = filepath.Dir(root)
	}
	packages, err := g.list(ctx, modules, slices.Concat(asked, added))
	if err != nil {
		return nil, err
	}
	for _, p := range packages {
		g.add(p, added)
	}
	g.addTests()
	if !slices.ContainsFunc(g.units, func(u *unit) bool { return u.matched }) {
		return nil, fmt.Errorf("no Go packages match %s in %s", strings.Join(g.opts.Patterns, " "), g.opts.Dir)
	}
	g.each(func(u *unit) {
		if ctx.Err() == nil {
			g.readContent(u)
		}
	})
	return g, ctx.Err()
}

func (g *graph) add(p *listed, added []string) {
	if tested, ok := strings.CutSuffix(p.ImportPath, ".test"); ok && p.Name == "main" && g.byID[tested] != nil && g.byID[tested].Dir == p.Dir {
		return // the generated main of a test
	}
	u := &unit{listed: p, fixed: g.isFixed(p), imports: map[string]*unit{}}
	u.path, _, _ = strings.Cut(p.ImportPath, " [")
	if p.ForTest == "" {
		u.own = len(p.Match) > 0 || p.Module != nil && p.Module.Main
		u.matched = slices.ContainsFunc(p.Match, func(pattern string) bool { return !slices.Contains(added, pattern) })
	}
	if p.Error != nil {
		u.fail(g.listError(u))
	}
	g.link(u)
	g.units = append(g.units, u)
	g.byID[p.ImportPath] = u
}

// isFixed reports whether the files of a dependency never change, being those
// of a released module or Go.
func (g *graph) isFixed(p *listed) bool {
	switch {
	case len(p.Match) > 0 || p.ForTest != "":
		return false
	case p.Standard:
		return !strings.Contains(g.env.GOVERSION, "devel")
	}
	return p.version() != "" && within(p.Dir, g.env.GOMODCACHE)
}

// addTests makes the variants that hold a package's tests as much the user's as it is.
func (g *graph) addTests() {
	for _, u := range g.units {
		if tested := g.byID[u.ForTest]; tested != nil && (u.path == u.ForTest || u.path == u.ForTest+"_test") {
			u.own, u.matched = tested.own, tested.matched
		}
	}
	for _, u := range g.units {
		if u.Error == nil && len(u.files()) == 0 { // it has only tests
			u.own, u.matched = false, false
		}
	}
}

func (g *graph) link(u *unit) {
	spelt := map[string]string{}
	for path, id := range u.ImportMap {
		spelt[id] = path
	}
	u.source = &outline.Package{Name: u.Name, Imports: map[string]*outline.Package{}}
	u.exact = &outline.Package{Name: u.Name, Imports: map[string]*outline.Package{}}
	u.source.Read = func() []outline.File { return g.goFiles(u) }
	u.exact.Read = u.source.Read
	ids, differs := u.Imports, u.usesCgo()
	if u.usesCgo() {
		ids = append(slices.Clip(ids), "unsafe", "runtime/cgo", "syscall") // as cgo's output does
	}
	for _, id := range ids {
		dep := g.byID[id]
		if dep == nil {
			if slices.Contains(u.Imports, id) && id != "C" && u.Error == nil {
				u.fail(Error{Package: u.path, Message: "import cycle through " + id})
			}
			continue
		}
		path := cmp.Or(spelt[id], id)
		u.imports[path], u.deps = dep, append(u.deps, dep)
		u.source.Imports[path], u.exact.Imports[path] = dep.source, dep.exact
		differs = differs || dep.exact != dep.source
	}
	if !differs {
		u.exact = u.source
	}
}

// usesCgo leaves out the standard library, where C types stay private.
func (u *unit) usesCgo() bool { return len(u.CgoFiles) > 0 && (!u.Standard || u.own) }

func (p *listed) version() string {
	if p.Module == nil {
		return ""
	}
	return cmp.Or(p.Module.Replace, p.Module).Version
}

// goVersion returns the version of the language, or "" for the newest.
func (u *unit) goVersion() string {
	if u.Module == nil {
		return ""
	}
	return "go" + cmp.Or(u.Module.GoVersion, "1.16") // as the go command assumes
}

// files returns the absolute paths of the Go files.
func (u *unit) files() []string { return u.inDir(slices.Concat(u.GoFiles, u.CgoFiles)) }

func (u *unit) inDir(names []string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		if paths[i] = name; !filepath.IsAbs(name) {
			paths[i] = filepath.Join(u.Dir, name)
		}
	}
	return paths
}

// each visits the units, on all cores.
func (g *graph) each(visit func(*unit)) { inParallel(g.units, func(_ int, u *unit) { visit(u) }) }

func inParallel[T any](items []T, visit func(int, T)) {
	var taken atomic.Int64
	var wg sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(items); i = int(taken.Add(1)) - 1 {
				visit(i, items[i])
			}
		})
	}
	wg.Wait()
}

// readContent sets u.content. Files that can change go by what they hold,
// never by size or time.
func (g *graph) readContent(u *unit) {
	parts := slices.Concat([]string{u.ImportPath, u.Dir, u.version(), u.goVersion()}, u.GoFiles, u.CgoFiles, u.Imports)
	if !u.fixed {
		u.text = g.readFiles(u, u.files())
		for _, file := range slices.Concat(u.text, g.readFiles(u, u.inDir(u.HFiles))) {
			parts = append(parts, file.Text)
		}
	}
	for _, err := range u.errs {
		parts = append(parts, err.Error())
	}
	u.content = cache.NewKey(parts...)
}

func (g *graph) goFiles(u *unit) []outline.File {
	if u.fixed {
		return g.readFiles(u, u.files())
	}
	return u.text
}

func (g *graph) readFiles(u *unit, paths []string) (files []outline.File) {
	for _, path := range paths {
		if text, ok := g.opts.Overlay[path]; ok {
			files = append(files, outline.File{Name: path, Text: string(text)})
			continue
		}
		text, err := readFile(path)
		if err != nil {
			u.failOutside(err.Error())
			continue
		}
		files = append(files, outline.File{Name: path, Text: text})
	}
	return files
}

func readFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	// Nothing else has the bytes, and a copy would double the memory.
	return unsafe.String(unsafe.SliceData(data), len(data)), err
}
