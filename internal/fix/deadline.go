package fix

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"

	"github.com/reslint/reslint/internal/callpath"
)

// boundContext gives each call of a finding a context with a deadline.
func boundContext(j *job) string {
	var calls []node
	l, ok := j.limitFor(j.paths(func(p *callpath.Path) bool { return slices.Contains(j.Related, p.Site) || p.Site == j.path.Site }))
	for _, p := range j.Paths {
		if call := j.callAt(p.Site); !slices.Contains(calls, call) {
			calls = append(calls, call)
			ok = ok && j.addDeadline(call, l)
		}
	}
	if !ok {
		return ""
	}
	return "give the call a deadline of " + words(l.time)
}

// lasting matches the names of calls that take as long as their data or their peer does.
var lasting = regexp.MustCompile(`Upload|Download|Copy|Transfer|Wait|Watch|Stream|Subscribe|Listen|Poll|Consume|Receive|Lock|Run$|^B[LRZ]`)

func (j *job) addDeadline(call node, l limit) bool {
	parent, stmt := call.arg(0), call.leadIn()
	if !isContext(parent.typ()) || !stmt.ok() || !parent.movesTo(stmt) || call.calleeObject() == nil || !endsWithCall(call) {
		return false
	}
	// The names differ from call to call, as the fixes of two may be applied unseen by each other.
	method, nth := call.calleeObject().Name(), 0
	for other := range all[*ast.CallExpr](call.declaration()) {
		if obj := other.calleeObject(); obj != nil && obj.Name() == method && other.Pos() <= call.Pos() {
			nth++
		}
	}
	if nth > 1 {
		method += strconv.Itoa(nth)
	}
	ctx, cancel := j.fresh(call, untitle(method)+"Ctx"), j.fresh(call, "cancel"+title(method))
	start := j.code(call, "%s, %s := ${context}.WithTimeout(%s, %s)", ctx, cancel, parent, j.duration(call, l.time))
	j.replace(parent, ctx)
	if !stmt.loop().ok() || is[*ast.ReturnStmt](stmt) {
		j.before(stmt, start+"\ndefer "+cancel+"()")
		return true
	}
	// In a loop, deferred calls would pile up.
	j.before(stmt, start)
	j.after(stmt, cancel+"()")
	if branch, ok := stmt.Node.(*ast.IfStmt); ok {
		j.atStart(stmt.to(branch.Body), cancel+"()")
		return branch.Else == nil
	}
	return true
}

// endsWithCall reports whether a call is short, and done with its context when it returns.
func endsWithCall(call node) bool {
	for result := range call.fun().signature().Results().Variables() {
		if types.IsInterface(result.Type()) && !isError(result.Type()) { // anything may be behind it
			return false
		}
	}
	if lasting.MatchString(call.calleeObject().Name()) || !isData(call.typ(), 0) {
		return false
	}
	return !slices.ContainsFunc(call.args()[1:], func(arg node) bool { return !isData(arg.typ(), 0) })
}

// live matches the methods of a value that goes on talking to the server.
var live = regexp.MustCompile(`^(Read|Write|Close|Next|HasNext|Iter|Scan|Recv|Send|Commit|Token|Wait)`)

// isData reports whether a type is plain data: no stream, cursor, callback or client.
func isData(t types.Type, depth int) bool {
	if depth > 3 || isError(t) {
		return true
	}
	if n := named(t); n != nil && typeName(n) != "net/http.Header" {
		methods := types.NewMethodSet(types.NewPointer(n))
		if types.IsInterface(n) {
			methods = types.NewMethodSet(n)
		}
		for method := range methods.Methods() {
			params := method.Type().(*types.Signature).Params()
			if params.Len() > 0 && isContext(params.At(0).Type()) || live.MatchString(method.Obj().Name()) {
				return false
			}
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Chan, *types.Signature:
		return false
	case *types.Tuple:
		return !slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return !isData(v.Type(), depth) })
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(v *types.Var) bool {
			return isContext(v.Type()) || v.Exported() && !isData(v.Type(), depth+1)
		})
	case interface{ Elem() types.Type }:
		return isData(t.Elem(), depth+1)
	}
	return true
}

// boundDial turns net.Dial into net.DialTimeout.
func boundDial(j *job) string {
	call := j.callAt(j.path.Site)
	if !call.calls("net.Dial") || len(call.args()) != 2 || !j.extend(call, j.duration(call, j.opts.Timeout)) {
		return ""
	}
	j.replace(call.fun(), j.sibling(call, "DialTimeout"))
	return "give the dial a timeout of " + words(j.opts.Timeout)
}
