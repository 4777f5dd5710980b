// Package fix turns findings into edits.
//
// A finding's call paths say where to edit. A fixer confirms the shape that it
// expects in the typed syntax there, and gives up on anything else: no fix is
// better than a doubtful one.
package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/project"
)

// RuntimeModule is the module that hand-written code can be switched to.
const RuntimeModule = project.Module + "/runtime"

// Package is the typed syntax of one of the user's packages.
type Package struct {
	Fset     *token.FileSet
	Files    []*ast.File // with comments
	Types    *types.Package
	Info     *types.Info
	ReadFile func(name string) ([]byte, error)
}

// Options say what fixes may write.
type Options struct {
	Timeout time.Duration // for a call that has none
	Runtime bool          // the module requires RuntimeModule
	// Paths are all the call paths in sight, with or without a fault. They
	// show what else goes through a client or a helper that a fix would change.
	Paths []*callpath.Path
}

// A fixer makes one kind of edit and returns its title, or "" if it does not apply.
type fixer func(*job) string

// fixers lists each rule's fixers, the best first.
var fixers = map[string][]fixer{
	"notimeout":          {boundClient, boundLibraryClient, boundDefaultClient, boundContext, boundDial},
	"nojitter":           {jitterLibrary, jitterWait, jitterSetting},
	"nobackoff":          {waitInLibrary, lengthenWait, addWait},
	"nonidempotentretry": {hoistKey, gateClient, gateRetry},
	"layeredretry":       {switchOffInner, stopOuter},
	"sharedbreaker":      {nameCommands, splitBreaker, breakerPerClient, breakerPerHost},
	"lostdeadline":       {passContext, interruptWait},
	"spentretry":         {rebuildBody, rewindBody},
	"unboundedretry":     {capWait},
	"unboundedfanout":    {limitFanout},
}

// Suggest returns the fix for a finding that has its Paths, or nil. All edits
// are in the finding's own file, as golangci-lint drops any others.
func Suggest(f *finding.Finding, pkg Package, opts Options) *finding.Fix {
	return first(f, &program{packages: []Package{pkg}, partial: true, editable: func(file string) bool { return file == f.Pos.File }}, opts)
}

// first returns the best fix for a finding, or nil.
func first(f *finding.Finding, prog *program, opts Options) *finding.Fix {
	for c := range prog.changes(f, opts) {
		return &c.Fix
	}
	return nil
}

// changes yields the fixes for a finding, the best first.
func (prog *program) changes(f *finding.Finding, opts Options) func(func(*change) bool) {
	return func(yield func(*change) bool) {
		if len(f.Paths) == 0 {
			return
		}
		for i, fix := range fixers[f.Rule] {
			j := &job{program: prog, Finding: f, opts: opts, path: f.Paths[0], drafts: map[*file]*draft{}}
			if c := j.run(fix, i); c != nil && !yield(c) {
				return
			}
		}
	}
}

// job is one fixer's attempt at one finding.
type job struct {
	*program
	*finding.Finding
	opts   Options
	path   *callpath.Path // the witness
	drafts map[*file]*draft
}

// run returns a fixer's change, or nil.
func (j *job) run(fix fixer, rank int) *change {
	// Code of a shape that nobody foresaw may cost a fix, but never the findings.
	defer func() { _ = recover() }()
	if title := fix(j); title != "" {
		return j.finish(title, rank)
	}
	return nil
}

// paths returns the call paths in sight that satisfy keep.
func (j *job) paths(keep func(*callpath.Path) bool) []*callpath.Path {
	return slices.DeleteFunc(slices.Concat(j.Paths, j.opts.Paths), func(p *callpath.Path) bool { return !keep(p) })
}
