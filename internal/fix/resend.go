package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"net/http"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// hoistKey makes an idempotency key once, ahead of the first attempt.
func hoistKey(j *job) string {
	key, use := j.callAt(j.path.Key.Pos), j.at(j.Retry.Use)
	for is[*ast.SelectorExpr](key.parent()) && key.parent().parent().fun() == key.parent() {
		key = key.parent().parent()
	}
	for _, t := range j.tries(j.path, j.Retry) {
		attempt, start := t.loop, t.loop.statement()
		if t.fn.ok() {
			attempt, start = t.fn, t.fn.leadIn()
			// A func that serves several operations would give them all one key.
			if name := t.fn.target(); name.ok() && len(name.declaration().uses(name.object())) != 1 {
				continue
			}
		}
		if !j.Retry.FreshKey || j.Retry.Shape != callpath.Plain || !attempt.contains(key) || !start.ok() || !start.canDeclare() || !key.movesTo(start) ||
			start.function() != use.function() || start.loop() != use.loop() || key.loop() != t.loop || key.function() != t.call.function() {
			continue
		}
		if name := key.target(); key.parent() == key.statement() && attempt.declares(name.object()) && j.value(name) == key &&
			!attempt.declaration().has(func(n node) bool { return is[*ast.Ident](n) && n.String() == name.String() && !attempt.contains(n) }) {
			j.before(start, key.parent().String())
			j.remove(key.parent())
		} else if _, several := key.typ().(*types.Tuple); !several {
			name := j.fresh(key, "idempotencyKey")
			j.before(start, name+" := "+key.String())
			j.replace(key, name)
		}
		return "make the idempotency key once for all attempts"
	}
	return ""
}

// notRun returns the name of a function that tells whether an error proves that a request had no effect.
func (j *job) notRun(at node) string {
	if j.opts.Runtime {
		return j.code(at, "${retry}.NotRun")
	}
	return j.helper(at, "notSent", j.code(at.file.node(), `// NAME reports whether err proves that a request never reached the server.
func NAME(err error) bool {
	var op *${net}.OpError
	return ${errors}.As(err, &op) && op.Op == "dial"
}`))
}

// safeToResend returns the name of a function that judges the outcome of any request.
func (j *job) safeToResend(at node) string {
	return j.helper(at, "safeToResend", j.code(at.file.node(), `// NAME reports whether a failed request can be sent again. A POST or
// PATCH can only if the server surely did not run it.
func NAME(resp *${net/http}.Response, err error) bool {
	if err != nil {
		var failed *${net/url}.Error
		if !${errors}.As(err, &failed) {
			return false
		}
		method := ${strings}.ToUpper(failed.Op)
		return method != ${net/http}.MethodPost && method != ${net/http}.MethodPatch || %s(err)
	}
	req := resp.Request
	for req.Response != nil { // back through redirects
		req = req.Response.Request
	}
	return req.Method != ${net/http}.MethodPost && req.Method != ${net/http}.MethodPatch ||
		req == resp.Request && resp.StatusCode == ${net/http}.StatusTooManyRequests
}`, j.notRun(at.file.node())))
}

const gated = "send a POST or PATCH again only if the server did not run it"

// company looks at the other calls that go through a layer. It reports whether
// any uses a method that must still be retried, and whether a gate on the
// method would spare the POSTs that are safe to repeat.
func (j *job) company(same func(*callpath.Retry) bool) (otherMethods, fair bool) {
	operation := func(p *callpath.Path) [2]ir.Pos { return [2]ir.Pos{p.Site, p.MethodPos} }
	faulty, sound := map[[2]ir.Pos]bool{}, map[[2]ir.Pos]bool{}
	for _, p := range j.Paths {
		faulty[operation(p)] = true
	}
	for _, p := range j.paths(func(p *callpath.Path) bool { return slices.ContainsFunc(p.Retries, same) }) {
		switch {
		case p.Method != http.MethodPost && p.Method != http.MethodPatch:
			otherMethods = true
		case p.Key.Kind >= callpath.Keyed && !j.Retry.FreshKey:
			return otherMethods, false
		case !faulty[operation(p)]:
			sound[operation(p)] = true
		}
	}
	return otherMethods, !j.Strict && len(sound) <= len(faulty)
}

// gateClient gives a client that retries by itself a policy that minds the method.
func gateClient(j *job) string {
	done := map[ir.Pos]bool{}
	for _, p := range j.Paths {
		for _, r := range p.Retries {
			if r.Use == j.Retry.Use && !done[r.Setup] && !j.gatePolicy(r) {
				return ""
			}
			done[r.Setup] = done[r.Setup] || r.Use == j.Retry.Use
		}
	}
	return gated
}

func (j *job) gatePolicy(layer *callpath.Retry) bool {
	if _, fair := j.company(func(r *callpath.Retry) bool { return r.Setup == layer.Setup }); !fair {
		return false
	}
	switch t := j.setup(layer); withoutVersion(layer.Library) {
	case retryablehttp:
		// The error keeps a 5xx a failure, as it was once the attempts ran out.
		return j.setRetryable(t, "CheckRetry", "DefaultRetryPolicy", func(at node, old string) string {
			return j.helper(at, "sparingWrites", j.code(at.file.node(), `// NAME narrows a retry policy, so that no POST or PATCH runs twice.
func NAME(policy ${`+retryablehttp+`}.CheckRetry) ${`+retryablehttp+`}.CheckRetry {
	return func(ctx ${context}.Context, resp *${net/http}.Response, err error) (bool, error) {
		again, policyErr := policy(ctx, resp, err)
		if !again || %s(resp, err) {
			return again, policyErr
		}
		if err == nil {
			err = ${errors}.New("unexpected HTTP status " + resp.Status)
		}
		return false, err
	}
}`, j.safeToResend(at))) + "(" + old + ")"
		})
	case resty:
		// Conditions are alternatives, so ours narrows nothing if there is another.
		count := only(t.calls(resty + ".Client.SetRetryCount"))
		if count.ok() && !slices.ContainsFunc(t, func(n node) bool { return strings.HasPrefix(n.callee(), resty+".Client.AddRetry") }) {
			j.chain(count, j.code(count, "AddRetryCondition(func(_ *%s, err error) bool {\nreturn err != nil && %s(nil, err)\n})",
				j.sibling(count, "Response"), j.safeToResend(count)))
			return true
		}
	}
	return false
}

// gateRetry stops a loop or a retry library after a failure that the server may have acted on.
func gateRetry(j *job) string {
	for _, t := range j.tries(j.path, j.Retry) {
		otherMethods, fair := j.company(func(r *callpath.Retry) bool { return r.Pos == j.Retry.Pos && (t.loop.ok() || r.Use == j.Retry.Use) })
		method := methodOf(t.call)
		// A loop that also repeats after success is polling, and must go on.
		if !fair || otherMethods && !method.ok() || j.Retry.Shape != callpath.Plain {
			continue
		}
		if j.stop(t, func(t try, at node, err string, failed bool) string {
			var terms []string
			// A caller that is out of sight may choose the method.
			if method.ok() && (otherMethods || !t.call.declaration().contains(j.at(j.path.MethodPos))) {
				terms = append(terms, j.isWrite(at, method))
			}
			if terms = append(terms, j.mayHaveRun(t, at, err, failed)...); terms == nil {
				return "true"
			}
			return strings.Join(terms, " && ")
		}) {
			return gated
		}
		clear(j.drafts)
	}
	return ""
}

// mayHaveRun returns the terms of a test that an attempt failed, perhaps after the server acted.
func (j *job) mayHaveRun(t try, at node, err string, failed bool) (terms []string) {
	hasReply := t.resp.ok() && at.sees(t.resp.object())
	switch {
	case err == "nil":
	case failed:
		terms = append(terms, "!"+j.notRun(at)+"("+err+")")
	case hasReply && t.loop.ok():
		return []string{j.code(at, "(%s != nil && !%s(%[1]s) || %[1]s == nil && %[3]s.StatusCode >= 500)", err, j.notRun(at), t.resp)}
	default:
		terms = append(terms, err+" != nil", "!"+j.notRun(at)+"("+err+")")
	}
	direct := t.call.calls(httpClient+".Do", httpClient+".Post", httpClient+".PostForm", "net/http.Post", "net/http.PostForm")
	switch {
	case !hasReply || !t.layer.On.Has(callpath.Status429) || direct && errorBranch(t.call, t.err).contains(at):
	case err == "nil" && underServerError(at):
	case direct && err == "nil":
		terms = append(terms, j.code(at, "%s.StatusCode != ${net/http}.StatusTooManyRequests", t.resp))
	default:
		terms = append(terms, j.code(at, "(%s == nil || %[1]s.StatusCode != ${net/http}.StatusTooManyRequests)", t.resp))
	}
	return terms
}

var serverError = shape(`(BinaryExpr (SelectorExpr _ (Ident "StatusCode")) (Or ">=" ">" "==") status)`)

// underServerError reports whether a node is in an if statement that is only for a 5xx.
func underServerError(n node) bool {
	_, branch := enclosing[*ast.IfStmt](n.parent())
	return branch != nil && n.End() <= branch.Body.End() && slices.ContainsFunc(terms(n.to(branch.Cond), token.LAND), func(term node) bool {
		status, _ := term.match(serverError)["status"].number()
		return status >= 499
	})
}

func leavesLap(block node) bool {
	list := block.statements()
	return len(list) > 0 && (leaves(block.to(list[len(list)-1])) || isContinue(block.to(list[len(list)-1])))
}

// methodOf returns the variable that holds the method of an attempt's request, or the request itself.
func methodOf(call node) node {
	for _, arg := range call.args() {
		if !is[*ast.Ident](arg) || arg.object() == nil {
			continue
		}
		field, _, _ := types.LookupFieldOrMethod(arg.typ(), true, nil, "Method")
		if isField(field) && isString(field.Type()) || strings.HasSuffix(strings.ToLower(arg.String()), "method") && isString(arg.typ()) {
			return arg
		}
	}
	return node{}
}

func isString(t types.Type) bool { return types.Identical(t, types.Typ[types.String]) }

func (j *job) isWrite(at, method node) string {
	text := method.String()
	if !isString(method.typ()) {
		text += ".Method"
	}
	return j.code(at, "(%s == ${net/http}.MethodPost || %[1]s == ${net/http}.MethodPatch)", text)
}
