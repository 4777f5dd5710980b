package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"strings"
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
	if !loop.isLoop() || j.Retry.Wait.Pos.IsValid() || j.Retry.Shape > callpath.Validating {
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

// contextAt returns the code for a holder's context at a node in it, or "".
func (j *job) contextAt(at node, holder *callpath.Holder) string {
	if holder == nil || !at.declaration().contains(j.at(holder.Pos)) {
		return ""
	}
	switch obj := at.lookup(holder.Param); {
	case obj == nil:
	case isContext(obj.Type()):
		return holder.Param
	case typeName(obj.Type()) == "net/http.Request":
		return holder.Param + ".Context()"
	}
	return ""
}

// sleepUnder returns statements that wait, or return the context's error. It
// returns "" if there is no context or the function returns no error.
func (j *job) sleepUnder(at node, ctx, d string) string {
	fail, ok := j.failure(at)
	switch {
	case ctx == "" || !ok:
		return ""
	case j.opts.Runtime:
		return j.code(at, "if err := ${retry}.Sleep(%s, %s); err != nil {\n%serr\n}", ctx, d, fail)
	}
	return j.code(at, "select {\ncase <-%s.Done():\n%s%[1]s.Err()\ncase <-${time}.After(%[3]s):\n}", ctx, fail, d)
}

// failure returns a return statement for the function around a node, up to its error.
func (j *job) failure(at node) (string, bool) {
	sig := at.function().signature()
	if sig == nil || sig.Results().Len() == 0 || !isError(sig.Results().At(sig.Results().Len()-1).Type()) {
		return "", false
	}
	text := "return "
	for i := range sig.Results().Len() - 1 {
		text += j.zero(at, sig.Results().At(i).Type()) + ", "
	}
	return text, true
}

// zero returns the code for a type's zero value.
func (j *job) zero(at node, t types.Type) string {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return "*new(" + j.typeText(at, t) + ")"
	}
	switch under := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return j.typeText(at, t) + "{}"
	case *types.Basic:
		switch {
		case under.Info()&types.IsString != 0:
			return `""`
		case under.Info()&types.IsBoolean != 0:
			return "false"
		case under.Info()&types.IsNumeric != 0:
			return "0"
		}
	}
	return "nil"
}

func (j *job) typeText(at node, t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		return strings.TrimSuffix(j.member(at, pkg, ""), ".")
	})
}

// interruptWait lets the caller's context end the wait between attempts.
func interruptWait(j *job) string {
	if j.Retry == nil {
		return ""
	}
	call := j.callAt(j.Retry.Wait.Pos)
	if !call.ok() {
		return ""
	}
	switch ctx := j.contextAt(call, j.Retry.Holder); {
	case ctx == "":
	case call.calls("time.Sleep") && call.parent() == call.statement():
		if sleep := j.sleepUnder(call, ctx, call.arg(0).String()); sleep != "" {
			j.replace(call, sleep)
		}
	case call.calls(avast+".Do", avast+".DoWithData"):
		j.extend(call, j.sibling(call, "Context")+"("+ctx+")")
	case strings.HasPrefix(call.callee(), cenkalti+".Retry") && typeName(call.arg(1).typ()) != "" && !isContext(call.arg(0).typ()):
		j.wrap(call.arg(1), j.sibling(call, "WithContext")+"(", ", "+ctx+")")
	}
	return "end the wait when the context ends"
}

var background = shape(`(CallExpr (Symbol (Or "context.Background" "context.TODO")) [])`)

// passContext hands a call the context that its function already has.
func passContext(j *job) string {
	call := j.callAt(j.path.Context.Pos)
	if j.Retry != nil || !call.ok() || j.Strict {
		return ""
	}
	if call.calls(httpClient + ".Do") {
		call = j.value(call.arg(0))
	}
	ctx := j.contextAt(call, j.path.Context.Dropped)
	switch {
	case ctx == "":
	case call.match(background) != nil:
		j.replace(call, ctx)
	case call.calls("net/http.NewRequest") && len(call.args()) == 3:
		j.replace(call.fun(), j.sibling(call, "NewRequestWithContext"))
		j.wrap(call.arg(0), ctx+", ", "")
	case typeName(call.receiver().typ()) == resty+".Request":
		j.chain(call.receiver(), "SetContext("+ctx+")")
	}
	return "pass the context on"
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
