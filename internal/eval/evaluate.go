// Package eval runs the IR of a program and returns its call paths.
//
// It is an abstract interpreter that stays as near to a real run as it can:
// calls are entered, objects have identity, options apply in order. Where it
// reaches a remote call, it replays what follows under each kind of failure to
// see what is retried. docs/architecture.md has the reasons and the limits.
package eval

import (
	"context"
	"regexp"
	"slices"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// Options adjust an evaluation.
type Options struct {
	// Only, if set, names the one package whose functions are roots. Its
	// importers are then out of sight, so what they could change is unknown.
	Only string
	// Answers asks for Entry.Answers on the paths of HTTP handlers, as gRPC ones have.
	Answers bool
	// Values gives configured numbers a value, by Number.Name.
	Values map[string]float64
	Custom catalog.Custom
}

const (
	modelPath = catalog.ModelPath
	wirePath  = modelPath + "/wire"
)

type evaluator struct {
	ctx  context.Context
	prog ir.Program
	opts Options

	// The program, linked as far as it has been used.
	pkgs       map[string]*pkg
	funcs      map[string]*function
	types      map[string]*typeInfo
	globals    map[string]*value
	paths      map[path]*path
	fieldPaths map[string]*path
	callers    map[string][]*typeInfo // by method: the interfaces that have contexts for it
	custom     map[string]*catalog.Entry
	patterns   map[string]*regexp.Regexp
	anyScope   *scope    // a context out of sight
	anyError   *value    // an error that is not nil
	someFunc   *function // a func value out of sight
	entrance   *site     // where roots are called from

	// The roots.
	roots     []*root
	callbacks []*root
	queued    map[uint64]bool
	program   string
	journal   []change
	crashes   []callpath.Crash

	// The root that is running.
	root     *root
	top      *frame
	st       *state
	last     *state // the latest path to have ended without returning
	panicked int    // the step of the latest panic
	slots    []*object
	found    []*callpath.Path
	unbound  []unbound
	fresh    []lifetime
	replaced []change // in the variables of dependencies
	armedAt  map[*value]*site
	starved  int // receives of objects from a channel with none yet
	width    int // alternatives that the calls in progress are run for, multiplied
	spare    []*frame
	operands []*value // a stack of the arguments of calls
	hops     int      // through embedded interfaces, which take no frame

	// The replay that is running.
	trial   *trial
	terse   bool         // a 429 has no Retry-After
	onPath  map[any]bool // the functions and receivers of the live stack
	memo    map[uint64]*replays
	agreed  map[uint64]consensus
	guards  []*guard
	stepsAt []int           // of the replays of one call, by the depth of the level
	charged map[uint64]int  // steps of replay, by chain of calls and by use of a loop
	proven  map[uint64]bool // uses that have been seen to retry

	// The budget.
	steps, limit, fuel int
	size               int // instructions in the user's code
	work               int // of joining heaps, for the current root
	replayed           int
	spent              bool
	discoveries        int // blocks that have run, and kinds of path
	kinds              map[pathKind]bool
	situations         map[uint64]*value // those that showed nothing new, with their results

	// Sources of identity.
	runs, frames, objects, owners int
}

// Evaluate returns the call paths of a program. The result depends on its
// arguments alone. It stops early, with the error of ctx, when ctx ends.
func Evaluate(ctx context.Context, prog ir.Program, opts Options) (*callpath.Result, error) {
	e := newEvaluator(ctx, prog, opts)
	own := prog.Own()
	for _, code := range own {
		p := &pkg{path: code.Path, own: true, main: code.Name == "main", code: code}
		e.pkgs[p.path] = p
		for _, fn := range code.Funcs {
			e.size += int(fn.Regs)
		}
	}
	e.prepare()
	for _, code := range own {
		e.noteConversions(code)
	}
	for _, code := range own {
		p := e.pkgs[code.Path]
		p.online, p.suite = e.mentionsNetwork(code), declaresSpecs(code)
	}
	e.markHelpers(own)

	// An example shows one use of a library, and must not stand for all.
	isExample := func(p *ir.Package) bool { return catalog.IsExample(p.Path) }
	e.runAll(slices.DeleteFunc(slices.Clone(own), isExample))
	e.runAll(slices.DeleteFunc(slices.Clone(own), func(p *ir.Package) bool { return !isExample(p) }))

	result := &callpath.Result{Roots: len(e.roots), Failures: e.crashes}
	for _, r := range e.roots {
		result.Paths = append(result.Paths, r.paths...)
		if r.entry.Route != "" {
			result.Handlers = append(result.Handlers, r.entry)
		}
		if r.spent {
			result.Spent = append(result.Spent, r.entry.Func)
		}
	}
	return result, ctx.Err()
}

func newEvaluator(ctx context.Context, prog ir.Program, opts Options) *evaluator {
	e := &evaluator{
		ctx: ctx, prog: prog, opts: opts,
		pkgs:       map[string]*pkg{},
		funcs:      map[string]*function{},
		types:      map[string]*typeInfo{},
		globals:    map[string]*value{},
		paths:      map[path]*path{},
		custom:     map[string]*catalog.Entry{},
		kinds:      map[pathKind]bool{},
		situations: map[uint64]*value{},
		callers:    map[string][]*typeInfo{},
		queued:     map[uint64]bool{},
		armedAt:    map[*value]*site{},
		onPath:     map[any]bool{},
		charged:    map[uint64]int{},
		fieldPaths: map[string]*path{},
		patterns:   map[string]*regexp.Regexp{},
		proven:     map[uint64]bool{},
		memo:       map[uint64]*replays{},
		agreed:     map[uint64]consensus{},
		slots:      []*object{nil},
	}
	for i, entry := range opts.Custom.Entries {
		e.custom[entry.Func] = &opts.Custom.Entries[i]
	}
	return e
}

// prepare makes the stand-ins for what is out of sight.
func (e *evaluator) prepare() {
	e.anyScope = e.newScope(callpath.UnknownRoot)
	e.anyError = e.box(e.typeNamed("*"+modelPath+":unknownError"), unknown)
	e.someFunc = e.function(":func")
	e.entrance = &site{Instr: &ir.Instr{Op: ir.CallValue, Sig: ir.SigSplit}, fn: e.someFunc}
}
