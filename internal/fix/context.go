package fix

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
)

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

var onPurpose = regexp.MustCompile(`(?i)background|detach|outlive|cancel|context`)

// isExplained reports whether a comment in the function may say why a call has a context of its own.
func isExplained(call node) bool {
	fn := call.declaration()
	return slices.ContainsFunc(call.file.syntax.Comments, func(group *ast.CommentGroup) bool {
		return fn.Pos() < group.Pos() && call.file.line(group.Pos()) <= call.file.line(call.End()) && onPurpose.MatchString(group.Text())
	})
}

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
	case call.match(background) != nil && !isExplained(call):
		j.replace(call, ctx)
	case call.calls("net/http.NewRequest") && len(call.args()) == 3:
		j.replace(call.fun(), j.sibling(call, "NewRequestWithContext"))
		j.wrap(call.arg(0), ctx+", ", "")
	case typeName(call.receiver().typ()) == resty+".Request":
		j.chain(call.receiver(), "SetContext("+ctx+")")
	}
	return "pass the context on"
}
