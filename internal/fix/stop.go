package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
)

// try is the call that makes one attempt of a layer, within a loop or within a
// func that the layer is given.
type try struct {
	layer     *callpath.Retry
	call      node
	loop, fn  node // one of them
	err, resp node // the variables that get its results, if any
}

// A verdict returns the condition under which to give up at a place, given the
// code for the attempt's error there. failed says that the attempt is known to
// have failed, with that error or by its reply.
type verdict func(t try, at node, err string, failed bool) string

// tries returns the places from which a layer can be stopped on a path, the best first.
func (j *job) tries(p *callpath.Path, r *callpath.Retry) (tries []try) {
	use, loop := j.at(r.Use).declaration(), j.at(r.Pos)
	var inFunc, inLoop try
	for _, frame := range p.Stack {
		call := j.callAt(frame.Pos)
		if fn := call.function(); !inFunc.call.ok() && is[*ast.FuncLit](fn) && use.contains(fn) && !fn.contains(j.at(r.Use)) {
			inFunc = try{layer: r, call: call, fn: fn}
		}
		if !inLoop.call.ok() && loop.isLoop() && call.loop() == loop {
			inLoop = try{layer: r, call: call, loop: loop}
		}
	}
	for _, t := range []try{inFunc, inLoop} {
		for _, target := range t.call.targets() {
			if !is[*ast.Ident](target) || target.object() == nil {
				continue
			}
			if status, _, _ := types.LookupFieldOrMethod(target.typ(), true, nil, "StatusCode"); status != nil && status.Pkg().Path() == "net/http" {
				t.resp = target
			} else if isError(target.typ()) {
				t.err = target
			}
		}
		if t.call.ok() {
			tries = append(tries, t)
		}
	}
	return tries
}

// stop makes a layer give up early, and reports whether it could.
func (j *job) stop(t try, when verdict) bool {
	if t.loop.ok() {
		return t.err.ok() && j.stopLoop(t, when)
	}
	return j.stopFunc(t, when)
}

// stopLoop ends a loop in the way that its last attempt does, so that the
// caller gets the same kind of error as before.
func (j *job) stopLoop(t try, when verdict) bool {
	if last, again := lastAttempt(t.loop); last.ok() {
		cond := last.to(last.Node.(*ast.IfStmt).Cond)
		if cond.Pos() < t.call.Pos() || !cond.sees(t.err.object()) {
			return false
		}
		failed := again || t.errAt(cond) == "nil" || errorBranch(t.call, t.err).contains(cond) || succeededBefore(t, cond)
		switch stop := when(t, cond, t.errAt(cond), failed); {
		case stop == "true" && again && onlyWaits(last, j.at(t.layer.Wait.Pos)):
			j.remove(last)
		case stop == "true" || stop == "false" || t.errAt(cond) == "nil" && !again:
			return false
		case again:
			j.wrap(cond, "", " && "+not(stop))
		default:
			j.wrap(cond, "", " || "+stop)
		}
		// A failure may have a way round the check.
		return !slices.ContainsFunc(lapEnds(t), func(end node) bool { return isContinue(end) && !last.contains(end) && end.Pos() < last.Pos() })
	}
	leave := "break"
	if !runsOut(t.loop) {
		fail, ok := j.failure(t.loop)
		if leave = fail + t.err.String(); !ok || t.resp.ok() || t.layer.Shape != callpath.Plain {
			return false
		}
	}
	ends := lapEnds(t)
	for _, end := range ends {
		// The guard goes ahead of the wait, if that is near.
		at, wait := end, j.at(t.layer.Wait.Pos)
		for _, stmt := range end.parent().statements() {
			if stmt := end.to(stmt); stmt.Pos() > t.call.End() && stmt.Pos() < at.Pos() && stmt.contains(wait) && canSkip(t, stmt) {
				at = stmt
			}
		}
		if !at.sees(t.err.object()) && t.errAt(at) != "nil" || leave == "break" && breaksElsewhere(at, t.loop) || leave != "break" && t.errAt(at) == "nil" {
			return false
		}
		stop := when(t, at, t.errAt(at), true)
		switch guard := "if " + stop + " {\n" + leave + "\n}"; {
		case stop == "false":
		case stop == "true" && isContinue(end) && (at == end || at.next() == end && is[*ast.ExprStmt](at)):
			j.splice(at.file, at.Pos(), end.End(), "break")
		case stop == "true":
			return false
		case at == end && !isContinue(end) && (!end.contains(wait) || !canSkip(t, end)):
			j.after(end, guard)
		default:
			j.before(at, guard)
		}
	}
	return len(ends) > 0
}

// runsOut reports whether the code after a loop deals with its running out of
// attempts, so that a break there is taken for a failure.
func runsOut(loop node) bool {
	count, _ := counter(loop)
	if plain, ok := loop.Node.(*ast.ForStmt); ok && (plain.Cond == nil || !count.ok()) {
		return false
	}
	for stmt, syntax := range all[*ast.IfStmt](loop) {
		if stmt.to(syntax.Cond).uses(count.object()) != nil && leavesLap(stmt.to(syntax.Body)) {
			return false
		}
	}
	switch after := loop.statement().next(); syntax := after.Node.(type) {
	case *ast.ReturnStmt:
		return len(syntax.Results) == 0 || after.to(syntax.Results[len(syntax.Results)-1]).String() != "nil"
	case *ast.ExprStmt:
		return after.to(syntax.X).fun().String() != "panic"
	}
	return true
}

// canSkip reports whether a statement and the rest of its block neither judge nor keep an attempt's error.
func canSkip(t try, stmt node) bool {
	for ; stmt.ok(); stmt = stmt.next() {
		if stmt.uses(t.err.object()) != nil && !is[*ast.ExprStmt](stmt) || stmt.has(func(n node) bool {
			assign, ok := n.Node.(*ast.AssignStmt)
			return ok && assign.Tok != token.DEFINE && isError(n.to(assign.Lhs[0]).typ())
		}) {
			return false
		}
	}
	return true
}

// errAt returns the code for the attempt's error at a place, which is "nil"
// past a branch that has dealt with it.
func (t try) errAt(at node) string {
	if branch := errorBranch(t.call, t.err); leavesLap(branch) && at.Pos() > branch.End() {
		return "nil"
	}
	return t.err.String()
}

// succeededBefore reports whether a loop has been left on success by the end of a condition.
func succeededBefore(t try, cond node) bool {
	for stmt, syntax := range all[*ast.IfStmt](t.loop) {
		test := stmt.to(syntax.Cond)
		if test.Pos() > t.call.Pos() && test.Pos() <= cond.Pos() && leavesLap(stmt.to(syntax.Body)) && test.has(func(n node) bool { return isNilCheck(n, t.err, token.EQL) }) {
			return true
		}
	}
	return false
}

// onlyWaits reports whether an if statement does nothing but wait and go round again.
func onlyWaits(stmt, wait node) bool {
	branch := stmt.Node.(*ast.IfStmt)
	return stmt == stmt.statement() && branch.Init == nil && branch.Else == nil && len(branch.Body.List) == 2 && stmt.to(branch.Body.List[0]).contains(wait)
}

// lastAttempt returns the if statement in which a loop checks its count, and
// whether its body leads to another lap rather than out of the loop.
func lastAttempt(loop node) (stmt node, again bool) {
	count, _ := counter(loop)
	for stmt, syntax := range all[*ast.IfStmt](loop) {
		if stmt.loop() != loop || len(syntax.Body.List) == 0 {
			continue
		}
		final := stmt.to(syntax.Body.List[len(syntax.Body.List)-1])
		joint, comparisons := token.LOR, []token.Token{token.EQL, token.GEQ, token.GTR}
		if isContinue(final) {
			joint, comparisons = token.LAND, []token.Token{token.LSS, token.LEQ}
		} else if !leaves(final) {
			continue
		}
		for _, term := range terms(stmt.to(syntax.Cond), joint) {
			if compare, ok := term.Node.(*ast.BinaryExpr); ok && slices.Contains(comparisons, compare.Op) && term.to(compare.X).uses(count.object()) != nil {
				return stmt, isContinue(final)
			}
		}
	}
	return node{}, false
}

// terms splits a chain of one operator.
func terms(expr node, op token.Token) []node {
	if chain, ok := expr.Node.(*ast.BinaryExpr); ok && chain.Op == op {
		return append(terms(expr.to(chain.X), op), expr.to(chain.Y))
	}
	return []node{expr}
}

// lapEnds returns the last statements of the ways from a failed attempt to the next.
func lapEnds(t try) (ends []node) {
	for stmt := range all[*ast.BranchStmt](t.loop) {
		if isContinue(stmt) && stmt.loop() == t.loop && stmt.Pos() > t.call.Pos() && !underStatus(stmt, 401, 429) {
			ends = append(ends, stmt)
		}
	}
	body := t.loop.body().statements()
	if final := t.loop.to(body[len(body)-1]); !leaves(final) && !isContinue(final) {
		ends = append(ends, final)
	}
	return ends
}

var statusCheck = shape(`(BinaryExpr (SelectorExpr _ (Ident "StatusCode")) "==" status)`)

// underStatus reports whether a statement runs only for one of some statuses.
func underStatus(stmt node, statuses ...float64) bool {
	branch, ok := stmt.parent().parent().Node.(*ast.IfStmt)
	return ok && branch.Body == stmt.parent().Node && slices.ContainsFunc(terms(stmt.to(branch.Cond), token.LAND), func(term node) bool {
		status, _ := term.match(statusCheck)["status"].number()
		return slices.Contains(statuses, status)
	})
}

func isContinue(n node) bool {
	branch, ok := n.Node.(*ast.BranchStmt)
	return ok && branch.Tok == token.CONTINUE
}

func leaves(n node) bool {
	branch, ok := n.Node.(*ast.BranchStmt)
	return is[*ast.ReturnStmt](n) || ok && branch.Tok == token.BREAK
}

// breaksElsewhere reports whether a break at a node would end something less than the loop.
func breaksElsewhere(n, loop node) bool {
	for n = n.parent(); n != loop; n = n.parent() {
		if is[*ast.CaseClause](n) || is[*ast.CommClause](n) {
			return true
		}
	}
	return false
}

func isNilCheck(n, variable node, op token.Token) bool {
	compare, ok := n.Node.(*ast.BinaryExpr)
	return ok && compare.Op == op && n.to(compare.X).object() == variable.object() && n.to(compare.Y).String() == "nil"
}

// errorBranch returns the block that runs just after a call if it returned an error.
func errorBranch(call, err node) node {
	stmt := call.statement()
	if !is[*ast.IfStmt](stmt) {
		stmt = stmt.next()
	}
	if branch, ok := stmt.Node.(*ast.IfStmt); ok && err.ok() && isNilCheck(stmt.to(branch.Cond), err, token.NEQ) {
		return stmt.to(branch.Body)
	}
	return node{}
}

// not negates a condition.
func not(cond string) string {
	switch {
	case strings.Contains(cond, "&&") || strings.Contains(cond, "||") || strings.Contains(cond, "="):
		return "!(" + cond + ")"
	case strings.HasPrefix(cond, "!"):
		return cond[1:]
	}
	return "!" + cond
}
