package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"time"

	"github.com/reslint/reslint/internal/callpath"
)

// The waits that fixes write.
const (
	firstWait   = 100 * time.Millisecond
	doublings   = 6
	longestWait = time.Minute
)

// waitInLibrary gives a library's retry a wait.
func waitInLibrary(j *job) string {
	t := j.setup(j.Retry)
	if builder := failsafeBuilder(t); builder.ok() && !j.Retry.Wait.Max.Chosen {
		j.chain(builder, j.code(builder, "WithBackoff(%s, %s)", j.duration(builder, firstWait), j.duration(builder, 10*time.Second)), "WithJitterFactor(0.25)")
	} else if zero := only(t.literals(cenkalti + ".ZeroBackOff")); is[*ast.UnaryExpr](zero.parent()) && isUnshared(zero.parent()) {
		j.replace(zero.parent(), j.sibling(zero.parent().parent(), "NewExponentialBackOff")+"()")
	}
	return "wait between attempts, with the library's backoff"
}

// hasMinMax reports whether code at a node can use the built-in min and max.
func hasMinMax(at node) bool {
	return at.atLeast("go1.21") && at.sees(types.Universe.Lookup("min")) && at.sees(types.Universe.Lookup("max"))
}

// lengthenWait puts a floor under a wait that is zero.
func lengthenWait(j *job) string {
	for _, d := range j.waits() {
		switch {
		case !j.Retry.Wait.None || !hasMinMax(d):
			return ""
		case d.constant() != nil:
			j.replace(d, j.jittered(d, j.duration(d, firstWait)))
		default:
			j.replace(d, j.jittered(d, "max("+d.String()+", "+j.duration(d, firstWait)+")"))
		}
	}
	return "wait about " + words(firstWait) + " at least between attempts"
}

var (
	countingLoop = shape(`(ForStmt (AssignStmt [counter@(Ident _)] ":=" [start]) _ (IncDecStmt counter "++") _)`)
	rangingLoop  = shape(`(RangeStmt counter@(Ident _) nil ":=" _ _)`)
)

// counter returns the variable that counts a loop's laps, and its first value.
func counter(loop node) (name, start node) {
	if m := loop.match(countingLoop); m != nil {
		return m["counter"], m["start"]
	}
	if m := loop.match(rangingLoop); m != nil && rangesOverCount(loop) {
		return m["counter"], node{}
	}
	return node{}, node{}
}

func rangesOverCount(loop node) bool {
	over, ok := loop.Node.(*ast.RangeStmt)
	if !ok {
		return false
	}
	basic, ok := loop.to(over.X).typ().Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// addWait makes a hand-written loop wait before each lap but the first.
func addWait(j *job) string {
	loop := j.at(j.Retry.Pos)
	if !loop.isLoop() || j.Retry.Wait.Pos.IsValid() || j.Retry.Shape > callpath.Validating ||
		loop.has(func(n node) bool { return n.calls("time.Sleep", "time.After") }) { // some failures would wait twice
		return ""
	}
	variable, start := counter(loop)
	name, first := variable.String(), "0"
	over, _ := loop.Node.(*ast.RangeStmt)
	plain, _ := loop.Node.(*ast.ForStmt)
	switch {
	case variable.ok():
		if v, known := start.number(); start.ok() && (!known || v < 0) {
			return ""
		} else if known {
			first = start.String()
		}
	case rangesOverCount(loop) && over.Key == nil:
		name = j.fresh(loop, "attempt", "lap")
		j.splice(loop.file, over.Range, over.Range, name+" := ")
	case plain != nil && plain.Init == nil && plain.Post == nil:
		name = j.fresh(loop, "attempt", "lap")
		j.splice(loop.file, plain.For, plain.Body.Pos(), j.code(loop, "for %s := 0; %s; %[1]s++ ", name, loop.to(plain.Cond)))
	default:
		return ""
	}
	wait := j.duration(loop, 5*firstWait)
	if hasMinMax(loop) {
		wait = j.code(loop, "%s<<min(%s, %d)", j.duration(loop, firstWait), name, doublings)
	}
	sleep := j.sleepUnder(loop, j.contextAt(loop, j.Retry.Holder), j.jittered(loop, wait))
	if sleep == "" {
		sleep = j.code(loop, "${time}.Sleep(%s)", j.jittered(loop, wait))
	}
	j.atStart(loop.body(), j.code(loop, "if %s > %s {\n%s\n}", name, first, sleep))
	return "wait between attempts, with jitter"
}

var doubling = shape(`(Or
	(AssignStmt [wait@(Ident _)] "*=" [factor])
	(AssignStmt [wait@(Ident _)] "=" [(Or (BinaryExpr wait "*" factor) (BinaryExpr factor "*" wait))]))`)

// capWait caps a wait that grows for ever. The cap goes where the wait grows,
// since after an overflow it is too late.
func capWait(j *job) string {
	loop, wait := j.at(j.Retry.Pos), j.Retry.Wait
	if !loop.isLoop() || !hasMinMax(loop) || !wait.Overflows && !wait.Uncapped || wait.First.Value >= float64(longestWait) {
		return ""
	}
	for stmt := range all[*ast.AssignStmt](loop) {
		if m := stmt.match(doubling); m != nil && typeName(m["wait"].typ()) == duration && is[*ast.BasicLit](m["factor"]) {
			j.replace(stmt, j.code(stmt, "%s = min(%[1]s*%s, %s)", m["wait"], m["factor"], j.duration(stmt, longestWait)))
			return "cap the wait at " + words(longestWait)
		}
	}
	for _, d := range j.waits() {
		if is[*ast.Ident](d) {
			d = j.value(d)
		}
		for shift, syntax := range all[*ast.BinaryExpr](d) {
			if syntax.Op == token.SHL && shift.constant() == nil {
				most := math.Ceil(math.Log2(float64(longestWait) / max(wait.First.Value, float64(firstWait))))
				j.wrap(shift.to(syntax.Y), "min(", j.code(d, ", %.0f)", most))
				return j.code(d, "stop doubling the wait after %.0f attempts", most)
			}
		}
	}
	return ""
}
