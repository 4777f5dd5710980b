package fix

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// lookup returns what a name means at a node, or nil.
func (n node) lookup(name string) types.Object {
	_, obj := n.scope().LookupParent(name, n.Pos())
	return obj
}

func (n node) scope() *types.Scope {
	return cmp.Or(n.file.Types.Scope().Innermost(n.Pos()), n.file.Types.Scope())
}

// sees reports whether code at n can name an object.
func (n node) sees(obj types.Object) bool { return obj != nil && n.lookup(obj.Name()) == obj }

// mentions reports whether a name stands anywhere in n, other than after a dot.
func (n node) mentions(name string) bool {
	return n.has(func(n node) bool {
		id, ok := n.Node.(*ast.Ident)
		return ok && id.Name == name && n.qualified().Node == n.Node
	})
}

// atLeast reports whether a node's file may use the features of a Go version.
func (n node) atLeast(goVersion string) bool {
	own := cmp.Or(n.file.Info.FileVersions[n.file.syntax], n.file.Types.GoVersion())
	return own == "" || version.Compare(own, goVersion) >= 0
}

// fresh returns a name for a new variable: the first of some that means nothing
// in the declaration around a node, or else the last with a number.
func (j *job) fresh(at node, names ...string) string {
	d, decl := j.draft(at.file), at.declaration()
	taken := func(name string) bool {
		return token.IsKeyword(name) || slices.Contains(d.names[decl], name) || decl.mentions(name)
	}
	name := unique(names[len(names)-1], taken)
	if i := slices.IndexFunc(names, func(name string) bool { return !taken(name) }); i >= 0 {
		name = names[i]
	}
	d.names[decl] = append(d.names[decl], name)
	return name
}

func unique(name string, taken func(string) bool) string {
	for n, stem := 2, name; taken(name); n++ {
		name = stem + strconv.Itoa(n)
	}
	return name
}

// helper returns the name of a package-level declaration, which it adds to the
// end of a node's file unless an earlier fix has put it in the package. The
// text has NAME wherever the name goes.
func (j *job) helper(at node, name, text string) string {
	f := at.file
	if j.partial {
		// The driver may apply fixes in several files, each unaware of the rest.
		name += title(strings.TrimSuffix(filepath.Base(f.name), ".go"))
	}
	written := func(name string) string { return strings.ReplaceAll(text, "NAME", name) }
	name = unique(name, func(name string) bool {
		obj := cmp.Or(at.lookup(name), f.Types.Scope().Lookup(name))
		if obj == nil {
			return f.unloadedMention(name)
		}
		// A helper that has since been tuned by hand is still known by its comment.
		comment, _, _ := strings.Cut(written(name), "\n")
		for other := range j.each(func(pkg *Package, _ *ast.File) bool { return pkg == f.Package }) {
			if strings.Contains(other.text, comment) && other.node().declares(obj) && obj.Parent() == f.Types.Scope() {
				return false
			}
		}
		return true
	})
	for other, d := range j.drafts {
		if other.Package == f.Package && d.helpers[name] != "" {
			return name
		}
	}
	if f.Types.Scope().Lookup(name) == nil {
		j.draft(f).helpers[name] = written(name)
	}
	return name
}

// unloadedMention reports whether a word matches a pattern in a file of the package that
// was not loaded: a test, or one for another platform.
func (f *file) unloadedMention(pattern string) bool {
	dir := filepath.Dir(f.name)
	entries, _ := os.ReadDir(dir)
	word := regexp.MustCompile(`\b(` + pattern + `)\b`)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		other := filepath.Join(dir, entry.Name())
		loaded := slices.ContainsFunc(f.Files, func(syntax *ast.File) bool { return f.Fset.File(syntax.FileStart).Name() == other })
		if loaded || filepath.Ext(other) != ".go" {
			return false
		}
		text, _ := os.ReadFile(other)
		return word.Match(text)
	})
}

var nonWord = regexp.MustCompile(`[^\pL\pN]+`)

// title joins the words of a text in the way of an exported name.
func title(text string) (name string) {
	for _, word := range nonWord.Split(text, -1) {
		if letters := []rune(word); len(letters) > 0 {
			name += string(unicode.ToUpper(letters[0])) + string(letters[1:])
		}
	}
	return name
}

// untitle lowers the start of a name: "GetUser" gives "getUser", and "URLFor" gives "urlFor".
func untitle(name string) string {
	letters := []rune(name)
	for i := 0; i < len(letters) && unicode.IsUpper(letters[i]) && (i == 0 || i+1 == len(letters) || !unicode.IsLower(letters[i+1])); i++ {
		letters[i] = unicode.ToLower(letters[i])
	}
	return string(letters)
}

// duration writes a constant in its largest whole unit.
func (j *job) duration(at node, d time.Duration) string {
	units := []time.Duration{time.Hour, time.Minute, time.Second, time.Millisecond, time.Microsecond, time.Nanosecond}
	i := slices.IndexFunc(units, func(unit time.Duration) bool { return d%unit == 0 })
	unit := j.pkg(at, "time") + "." + []string{"Hour", "Minute", "Second", "Millisecond", "Microsecond", "Nanosecond"}[i]
	if d == units[i] {
		return unit
	}
	return fmt.Sprintf("%d * %s", d/units[i], unit)
}

var placeholder = regexp.MustCompile(`\$\{([^}]+)\}`)

// code formats a piece of code for a place. In it, ${net/http} stands for that
// package's name there, and ${retry} for that package of the runtime.
func (j *job) code(at node, format string, args ...any) string {
	return fmt.Sprintf(placeholder.ReplaceAllStringFunc(format, func(match string) string {
		importPath := match[2 : len(match)-1]
		if importPath == "retry" || importPath == "breaker" {
			importPath = RuntimeModule + "/" + importPath
		}
		return j.pkg(at, importPath)
	}), args...)
}
