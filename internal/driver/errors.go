package driver

import (
	"cmp"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"go/types"
	"go/version"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/driver/outline"
	"github.com/reslint/reslint/internal/ir"
)

// Error says why a package or function could not be analysed.
type Error struct {
	Pos     ir.Pos // not valid if the cause has no place in a file
	Package string
	Message string
}

func (e Error) Error() string {
	if e.Pos.IsValid() {
		return e.Pos.String() + ": " + e.Message
	}
	return e.Package + ": " + e.Message
}

// mostErrors is how many errors one package reports, as with the compiler.
const mostErrors = 10

// fail records why u cannot be type-checked.
func (u *unit) fail(errs ...Error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.errs, u.cause = append(u.errs, errs...), u
}

// failOutside is fail for a cause that the files do not show.
func (u *unit) failOutside(message string) {
	u.fail(Error{Package: u.path, Message: message})
	u.mu.Lock()
	defer u.mu.Unlock()
	u.unsure = true
}

// broken returns the unit whose errors keep u from being type-checked, if
// there is one. Those that u imports must have been asked first.
func (u *unit) broken() *unit {
	var cause *unit
	for _, dep := range u.deps {
		dep.mu.Lock()
		cause = cmp.Or(cause, dep.cause)
		dep.mu.Unlock()
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.cause = cmp.Or(u.cause, cause)
	return u.cause
}

var ofModule = regexp.MustCompile(`^\S+@v\S+: `)

// Errors lists what kept the matching packages from being analysed in full:
// first the causes, then the packages that were lost through them.
func (g *graph) Errors() []Error {
	needed := map[*unit]bool{}
	for _, u := range slices.Backward(g.units) {
		if needed[u] = needed[u] || u.matched; needed[u] {
			for _, dep := range u.deps {
				needed[dep] = true
			}
		}
	}
	var causes, lost []Error
	for _, u := range g.units {
		if cause := u.broken(); u.matched && cause != nil && cause != u {
			lost = append(lost, Error{Package: u.path, Message: "not analysed, as it needs " + cause.path})
		}
		if needed[u] {
			u.mu.Lock()
			causes = append(causes, u.errs...)
			u.mu.Unlock()
		}
	}
	seen := map[Error]bool{} // a test's variant repeats the errors of its package
	return slices.DeleteFunc(append(causes, lost...), func(e Error) bool {
		if ofModule.MatchString(e.Message) { // and each import repeats that of a module
			e = Error{Message: e.Message}
		}
		defer func() { seen[e] = true }()
		return seen[e]
	})
}

// repeatable reports whether the same files would give the same errors again.
func (g *graph) repeatable() bool {
	return !slices.ContainsFunc(g.units, func(u *unit) bool {
		u.mu.Lock()
		defer u.mu.Unlock()
		return u.unsure
	})
}

var listPos = regexp.MustCompile(`^(.*):(\d+):(\d+)$`)

func (g *graph) listError(u *unit) Error {
	e := Error{Package: u.path, Message: strings.Join(strings.Fields(u.Error.Err), " ")}
	if strings.HasPrefix(e.Message, "build constraints exclude") {
		e.Message += "; see -tags, GOOS and GOARCH"
	}
	if match := listPos.FindStringSubmatch(u.Error.Pos); match != nil {
		if e.Pos.File = match[1]; !filepath.IsAbs(e.Pos.File) {
			e.Pos.File = filepath.Join(g.opts.Dir, e.Pos.File)
		}
		e.Pos.Line, _ = strconv.Atoi(match[2])
		e.Pos.Col, _ = strconv.Atoi(match[3])
	}
	return e
}

// syntaxErrors converts the parser's error, undoing any //line directive.
func (u *unit) syntaxErrors(file outline.File, err error) (errs []Error) {
	var list scanner.ErrorList
	if !errors.As(err, &list) {
		return []Error{{Package: u.path, Message: err.Error()}}
	}
	for _, e := range list {
		before := file.Text[:min(e.Pos.Offset, len(file.Text))]
		pos := ir.Pos{File: file.Name, Line: 1 + strings.Count(before, "\n"), Col: len(before) - strings.LastIndexByte(before, '\n')}
		errs = append(errs, Error{pos, u.path, "syntax error: " + e.Msg})
	}
	return errs
}

func (u *unit) position(fset *token.FileSet, pos token.Pos) ir.Pos {
	p := fset.PositionFor(pos, false)
	if u.usesCgo() && !slices.Contains(u.files(), p.Filename) { // cgo's output points back at its source
		p = fset.Position(pos)
	}
	return ir.Pos{File: p.Filename, Line: p.Line, Col: p.Column}
}

func (u *unit) typeError(e types.Error) Error {
	return Error{u.position(e.Fset, e.Pos), u.path, strings.TrimSpace(e.Msg)}
}

func internalError(pos ir.Pos, function string, cause any) Error {
	pkg, _ := ir.Split(function)
	return Error{pos, pkg, fmt.Sprintf("internal error in %s: %v", ir.Short(function), cause)}
}

// tooNew reports whether a version of Go is newer than the one whose parser and
// type checker are in this program.
func tooNew(goVersion string) bool {
	built := version.Lang(runtime.Version())
	return built != "" && version.Compare(version.Lang(goVersion), built) > 0
}

// versionNote explains the errors of u, if they may come of its being too new.
// Such code is tried all the same, as most of it uses nothing new.
func (g *graph) versionNote(u *unit) []Error {
	for _, goVersion := range []string{u.goVersion(), g.env.GOVERSION} {
		if tooNew(goVersion) {
			return []Error{{Package: u.path, Message: fmt.Sprintf(
				"this code is for %[1]s, but reslint was built with %[2]s; if it compiles, install reslint again with %[1]s",
				version.Lang(goVersion), version.Lang(runtime.Version()))}}
		}
	}
	return nil
}

// note records errors that do not keep others from importing u.
func (u *unit) note(errs []Error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.errs = append(u.errs, errs...)
}
