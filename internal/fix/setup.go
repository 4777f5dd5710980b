package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
)

// The libraries that fixes know, without their major versions.
const (
	avast         = "github.com/avast/retry-go"
	cenkalti      = "github.com/cenkalti/backoff"
	eapache       = "github.com/eapache/go-resiliency/retrier"
	failsafe      = "github.com/failsafe-go/failsafe-go/retrypolicy"
	hystrix       = "github.com/afex/hystrix-go/hystrix"
	kafka         = "github.com/segmentio/kafka-go"
	redis         = "github.com/redis/go-redis"
	resty         = "github.com/go-resty/resty"
	retryablehttp = "github.com/hashicorp/go-retryablehttp"
	roko          = "github.com/buildkite/roko"
	sethvargo     = "github.com/sethvargo/go-retry"
	ownRetry      = RuntimeModule + "/retry"

	httpClient      = "net/http.Client"
	httpTransport   = "net/http.Transport"
	retryableClient = retryablehttp + ".Client"
)

// setup returns the code that sets up a retry layer.
func (j *job) setup(r *callpath.Retry, more ...node) trail {
	use := j.callAt(r.Use)
	// One call may be handed several clients, and the layer is only one's.
	if lib := withoutVersion(r.Library); (lib == retryablehttp || lib == resty) && r.Setup != r.Use {
		use = node{}
	}
	return j.trail(slices.Concat(use.args(), []node{use.receiver(), j.around(r.Setup)}, more)...)
}

// sibling returns the code for a name in the package of the function that a call calls.
func (j *job) sibling(call node, name string) string {
	return j.member(call, call.calleeObject().Pkg(), name)
}

// built returns the one expression in a trail that makes a value of a library's type.
func (j *job) built(t trail, name string) node {
	return only(filter(t, func(n node) bool {
		if typeName(n.typ()) != name {
			return false
		}
		fn, ok := n.calleeObject().(*types.Func)
		return is[*ast.CompositeLit](n) || ok && fn.Signature().Recv() == nil && !j.declarationOf(fn).ok()
	}))
}

// chain calls methods on the result of a builder.
func (j *job) chain(builder node, calls ...string) {
	dot := "."
	for _, link := range []node{builder.parent(), builder.fun()} {
		if sel, ok := link.Node.(*ast.SelectorExpr); ok && link.file.line(sel.Sel.Pos()) > link.file.line(sel.X.End()) {
			dot = ".\n"
		}
	}
	j.wrap(builder, "", dot+strings.Join(calls, dot))
}

// adjust runs statements on the value of a constructor call before anything
// else can use it. They are written by code, given the value's name.
func (j *job) adjust(built node, code func(name string) string) bool {
	if !is[*ast.CallExpr](built) {
		return false
	}
	stmt, typ := built.leadIn(), named(built.typ()).Obj()
	switch target := built.target(); {
	case stmt.ok() && stmt.Node == built.parent().Node && target.isPure():
		// Other settings of the value may follow, and ours goes with them.
		for next := stmt.next(); is[*ast.AssignStmt](next) && isSetting(next, target); next = next.next() {
			stmt = next
		}
		j.after(stmt, code(target.String()))
	case stmt.ok() && len(built.args()) == 0:
		name := j.fresh(built, untitle(typ.Name()), defaultName(typ.Pkg().Path())+typ.Name())
		j.before(stmt, name+" := "+built.String()+"\n"+code(name))
		j.replace(built, name)
	case !built.function().ok():
		name := j.fresh(built, untitle(typ.Name()), "c")
		j.wrap(built, "func() *"+j.member(built, typ.Pkg(), typ.Name())+" {\n"+name+" := ", "\n"+code(name)+"\nreturn "+name+"\n}()")
	default:
		return false
	}
	return true
}

// isSetting reports whether a statement assigns to a field of a variable.
func isSetting(stmt, variable node) bool {
	targets, _ := stmt.sides()
	sel, ok := targets[0].(*ast.SelectorExpr)
	return ok && stmt.to(sel.X).String() == variable.String()
}

// setRetryable gives a field of a retryablehttp client a new value. code writes
// it for a place, given the old value; standard names the library's default.
func (j *job) setRetryable(t trail, field, standard string, code func(at node, old string) string) bool {
	built := j.built(t, retryableClient)
	if !built.ok() {
		return false
	}
	// The client may be adjusted under another name than the trail has for it.
	for n := range all[ast.Expr](built.declaration()) {
		if !slices.Contains(t, n) {
			t = append(t, n)
		}
	}
	switch set := t.settings(retryableClient, field); {
	case len(set) > 1:
		return false
	case len(set) == 1:
		j.replace(set[0], code(set[0], set[0].String()))
		return true
	case is[*ast.CompositeLit](built):
		return standard == "" && j.extend(built, field+": "+code(built, ""))
	}
	return j.adjust(built, func(name string) string {
		old := name + "." + field // another library's constructor may have had its own idea
		if built.calls(retryablehttp + ".NewClient") {
			old = j.pkg(built, retryablehttp) + "." + standard
		}
		return name + "." + field + " = " + code(built, old)
	})
}

// addOption puts an option after another in its list.
func (j *job) addOption(after node, option string) bool {
	list := after.parent()
	if !is[*ast.CallExpr](list) && !is[*ast.CompositeLit](list) {
		return false
	}
	if after.file.line(after.End()) < after.file.line(list.End()) {
		option = "\n" + option
	}
	j.wrap(after, "", ", "+option)
	return true
}
