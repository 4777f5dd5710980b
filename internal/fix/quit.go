package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
)

// stopFunc makes an attempt's func tell its layer to give up, at each return that follows the call.
func (j *job) stopFunc(t try, when verdict) bool {
	quit := j.quitter(t)
	if quit == nil {
		return false
	}
	// A signal, unlike a marked error, needs no return of its own.
	if stmt := t.call.parent(); withoutVersion(t.layer.Library) == roko && t.err.ok() && stmt.next().ok() && typeName(t.resp.typ()) != "net/http.Response" {
		j.after(stmt, "if "+when(t, stmt.next(), t.err.String(), false)+" {\n"+quit(stmt, []string{t.err.String()})+"\n}")
		return true
	}
	for _, ret := range returns(t.fn) {
		if ret.End() < t.call.Pos() || underStatus(ret, 401, 429) {
			continue
		}
		var results []string
		for _, result := range ret.Node.(*ast.ReturnStmt).Results {
			results = append(results, ret.to(result).String())
		}
		err, prelude := t.err.String(), ""
		switch {
		case ret.contains(t.call):
			if prelude, results, err = j.unfold(ret, t.call); prelude == "" {
				return false
			}
		case len(results) == 0 && t.err.ok() && t.fn.signature().Results().Len() == 1 && t.fn.signature().Results().At(0) == t.err.object():
			results = []string{err}
		case len(results) != t.fn.signature().Results().Len() || !t.err.ok():
			return false
		case t.errAt(ret) == "nil":
			err = "nil"
		case !ret.sees(t.err.object()):
			return false
		}
		way := quit(ret, slices.Clone(results))
		if way == "" {
			continue
		}
		switch cond := when(t, ret, err, err == "nil" || errorBranch(t.call, t.err).contains(ret)); {
		case cond == "false":
		case prelude != "":
			j.replace(ret, prelude+"\nif "+cond+" {\n"+way+"\n}\nreturn "+strings.Join(results, ", "))
		case cond == "true" && strings.HasPrefix(way, "return"):
			j.replace(ret, way)
		case cond == "true":
			j.before(ret, way)
		default:
			j.before(ret, "if "+cond+" {\n"+way+"\n}")
		}
	}
	return true
}

// unfold splits "return call()" or "return wrap(call())" into an assignment and the results to return.
func (j *job) unfold(ret, call node) (assign string, results []string, err string) {
	tuple, several := call.typ().(*types.Tuple)
	list := ret.Node.(*ast.ReturnStmt).Results
	last := ret.to(list[len(list)-1])
	if several && (last != call || !isError(tuple.At(tuple.Len()-1).Type())) || !several && (!isError(call.typ()) || !last.contains(call)) {
		return "", nil, ""
	}
	if several {
		for range tuple.Len() - 1 {
			results = append(results, j.fresh(ret, "result"))
		}
	}
	if err = "err"; ret.function().mentions(err) {
		err = j.fresh(ret, "callErr")
	}
	assign = strings.Join(append(slices.Clone(results), err), ", ") + " := " + call.String()
	for _, result := range list {
		results = append(results, strings.Replace(ret.to(result).String(), call.String(), err, 1))
	}
	return assign, results, err
}

// quitter returns the way in which a func tells its layer to give up: a
// statement to go in place of a return, or "" where that asks for no retry.
// It returns nil if the layer has no such way.
func (j *job) quitter(t try) func(ret node, results []string) string {
	use := j.callAt(t.layer.Use)
	mark := func(marker string) func(node, []string) string {
		return func(ret node, results []string) string {
			last := &results[len(results)-1]
			if name := j.member(ret, use.calleeObject().Pkg(), marker); *last != "nil" && !strings.HasPrefix(*last, name+"(") {
				*last = name + "(" + *last + ")"
				return "return " + strings.Join(results, ", ")
			}
			return ""
		}
	}
	sig := t.fn.signature()
	switch lib := withoutVersion(t.layer.Library); {
	case lib != "" && !strings.HasPrefix(use.callee(), lib+"."):
	case lib == cenkalti || lib == ownRetry:
		return mark("Permanent")
	case lib == avast && j.setup(t.layer).calls(avast+".RetryIf") == nil: // which would override the mark
		return mark("Unrecoverable")
	case lib == sethvargo:
		return func(ret node, results []string) string {
			last := &results[len(results)-1]
			if inner, ok := strings.CutPrefix(*last, j.sibling(use, "RetryableError")+"("); ok {
				*last = strings.TrimSuffix(inner, ")")
				return "return " + strings.Join(results, ", ")
			}
			return ""
		}
	case lib == roko && t.call.sees(sig.Params().At(0)):
		return func(_ node, results []string) string {
			if results[len(results)-1] == "nil" {
				return ""
			}
			return sig.Params().At(0).Name() + ".Break()"
		}
	case lib == "" && saysAgain(t):
		return func(ret node, results []string) string {
			switch {
			case results[0] != "true":
				return ""
			case results[1] == "nil": // running out of attempts would have been an error too
				return j.code(ret, `return false, ${errors}.New("the request failed, and was not sent again")`)
			}
			return "return false, " + results[1]
		}
	}
	return nil
}

// saysAgain reports whether a func returns (again bool, err error): it answers
// true to a network error, and the layer is known to retry those.
func saysAgain(t try) bool {
	branch := errorBranch(t.call, t.err).statements()
	if len(branch) == 0 || !t.layer.On.Has(callpath.Reset) {
		return false
	}
	ret, ok := branch[len(branch)-1].(*ast.ReturnStmt)
	return ok && len(ret.Results) == 2 && t.call.to(ret.Results[0]).String() == "true" && isError(t.call.to(ret.Results[1]).typ())
}
