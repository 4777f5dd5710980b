package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"time"

	"github.com/reslint/reslint/internal/callpath"
)

// nest is a layer directly inside another.
type nest struct {
	path         *callpath.Path
	inner, outer *callpath.Retry
}

// nests returns the pairs of layers that multiply in a finding.
func (j *job) nests() (nests []nest) {
	for _, p := range j.Paths {
		layers, _, _, _ := p.Stacked()
		top := slices.IndexFunc(layers, func(r *callpath.Retry) bool { return r.Use == j.Retry.Use })
		for i := range max(top, 0) {
			nests = append(nests, nest{p, layers[i], layers[i+1]})
		}
	}
	return nests
}

// switchOffInner switches off the inner layers, if an outer one does their work for all their calls.
func switchOffInner(j *job) string {
	var done []*callpath.Retry
	for _, n := range j.nests() {
		same := func(r *callpath.Retry) bool { return r.Setup == n.inner.Setup && r.Library == n.inner.Library }
		if slices.ContainsFunc(done, same) {
			continue
		}
		done = append(done, n.inner)
		needed := j.paths(func(p *callpath.Path) bool {
			i := slices.IndexFunc(p.Retries, same)
			return i >= 0 && !slices.ContainsFunc(p.Retries[i+1:], func(outer *callpath.Retry) bool {
				return p.Retries[i].On&callpath.Outage&^outer.On == 0 && !same(outer)
			})
		})
		if j.Strict || len(needed) > 0 || j.servesImporters(n) || !j.switchOff(n) {
			return ""
		}
	}
	return "switch off the inner retry, which only the outer one uses"
}

// servesImporters reports whether code that is out of sight can reach an inner layer without the outer.
func (j *job) servesImporters(n nest) bool {
	outer := j.at(n.outer.Use).declaration()
	for _, frame := range slices.Backward(n.path.Stack) {
		decl := j.at(frame.Pos).declaration()
		if decl == outer {
			break
		}
		if fn, ok := decl.Node.(*ast.FuncDecl); ok && fn.Name.IsExported() && decl.file.Types.Name() != "main" && (j.partial || n.path.Entry.Program == "") {
			return true
		}
	}
	return false
}

func (j *job) switchOff(n nest) bool {
	t := j.setup(n.inner, j.callAt(n.path.Client.Pos))
	set := func(count node, value string) bool {
		if count.constant() != nil {
			j.replace(count, value)
		}
		return count.constant() != nil
	}
	switch withoutVersion(n.inner.Library) {
	case retryablehttp:
		return j.setRetryable(t, "RetryMax", "", func(node, string) string { return "0" })
	case resty:
		return set(only(t.calls(resty+".Client.SetRetryCount")).arg(0), "0")
	case avast:
		return set(only(t.calls(avast+".Attempts")).arg(0), "1")
	case cenkalti:
		return set(only(t.calls(cenkalti+".WithMaxRetries")).arg(1), "0") || set(only(t.calls(cenkalti+".WithMaxTries")).arg(0), "1")
	case kafka:
		return j.setField(only(append(t.literals(kafka+".Writer"), t.literals(kafka+".WriterConfig")...)), "MaxAttempts", "1")
	case redis:
		return j.setField(only(t.literals(redis+".Options")), "MaxRetries", "-1")
	}
	// These SDKs take options with each call, which leaves their other users alone.
	switch call := j.callAt(n.path.Site); {
	case strings.HasPrefix(n.inner.Library, "github.com/openai/openai-go"), strings.HasPrefix(n.inner.Library, "github.com/anthropics/anthropic-sdk-go"):
		root, _, _ := strings.Cut(n.inner.Library, "/internal")
		return strings.HasSuffix(typeName(optionType(call)), ".RequestOption") && j.extend(call, j.pkg(call, root+"/option")+".WithMaxRetries(0)")
	case strings.HasPrefix(n.inner.Library, "github.com/aws/aws-sdk-go-v2"):
		option, ok := optionType(call).(*types.Signature)
		return ok && option.Params().Len() == 1 && strings.HasSuffix(typeName(option.Params().At(0).Type()), ".Options") &&
			j.extend(call, "func(o "+j.typeText(call, option.Params().At(0).Type())+") { o.RetryMaxAttempts = 1 }")
	}
	return false
}

// optionType returns the type of a call's variadic arguments, or nil.
func optionType(call node) types.Type {
	if sig := call.fun().signature(); sig != nil && sig.Variadic() {
		if list, ok := sig.Params().At(sig.Params().Len() - 1).Type().(*types.Slice); ok {
			return list.Elem()
		}
	}
	return nil
}

// patience is the most that a layer can wait in all, and still count as a quick retry.
const patience = 10 * time.Minute

// stopOuter marks the error of an inner layer that has given up, and stops the outer layer on that mark.
func stopOuter(j *job) string {
	if !j.opts.Runtime || j.Strict {
		return ""
	}
	var marked, stopped []node
	for _, n := range j.nests() {
		// A layer that waits this long is there to outlast an outage, which the inner one cannot.
		if wait := n.outer.Wait; wait.Hidden || wait.First.Value >= float64(longestWait) || wait.Total.Value > float64(patience) {
			return ""
		}
		if use := j.at(n.inner.Use); !slices.Contains(marked, use) {
			if marked = append(marked, use); j.comparesErrors(n.inner) || !j.markExhaustion(n) {
				return ""
			}
		}
		tries := j.tries(n.path, n.outer)
		if len(tries) == 0 {
			return ""
		}
		// Of a func and the loop that runs it, the func is the nearer, but may have no way to say stop.
		t := tries[len(tries)-1]
		if tries[0].fn.ok() && j.quitter(tries[0]) != nil {
			t = tries[0]
		}
		if slices.Contains(stopped, t.call) || withoutVersion(n.outer.Library) == ownRetry {
			continue
		}
		stopped = append(stopped, t.call)
		if !j.stop(t, func(_ try, at node, err string, _ bool) string {
			if err == "nil" {
				return "false"
			}
			return j.code(at, "${errors}.Is(%s, ${retry}.ErrPermanent)", err)
		}) {
			return ""
		}
	}
	return "stop the outer retry once the inner one has given up"
}

// comparesErrors reports whether any caller of a layer looks at errors in a way that a wrapper would defeat.
func (j *job) comparesErrors(layer *callpath.Retry) bool {
	seen := map[node]bool{}
	for _, p := range j.paths(func(p *callpath.Path) bool {
		return slices.ContainsFunc(p.Retries, func(r *callpath.Retry) bool { return r.Use == layer.Use })
	}) {
		for _, frame := range p.Stack {
			call := j.callAt(frame.Pos)
			if frame.Pos == layer.Use || seen[call] {
				continue
			}
			seen[call] = true
			for _, err := range filter(call.targets(), func(n node) bool { return isError(n.typ()) }) {
				if slices.ContainsFunc(call.declaration().uses(err.object()), func(use node) bool {
					compare, ok := use.parent().Node.(*ast.BinaryExpr)
					return ok && use.to(compare.Y).String() != "nil" && fullName(use.to(compare.Y).object()) != "io.EOF" ||
						is[*ast.TypeAssertExpr](use.parent()) || is[*ast.SwitchStmt](use.parent()) || use.parent().calls("os.IsTimeout")
				}) {
					return true
				}
			}
		}
	}
	return false
}

// markExhaustion wraps the error with which a layer gives up in retry.Permanent.
func (j *job) markExhaustion(n nest) bool {
	use := j.at(n.inner.Use)
	if use.isLoop() {
		exit := use.statement().next()
		if last, again := lastAttempt(use); last.ok() && !again {
			body := last.Node.(*ast.IfStmt).Body.List
			if final := last.to(body[len(body)-1]); is[*ast.ReturnStmt](final) {
				exit = final
			}
		}
		// A loop that breaks off on some failures leaves by the same return.
		return !use.has(func(n node) bool { return isEarlyBreak(n, use) }) && j.markReturn(exit)
	}
	// An error does not say whether it was retried, so the outer layer must
	// have no failures of its own: those of an outage, or a 404 that it waits out.
	// A plain HTTP client returns no error for a reply that it does not retry.
	call, own := j.callAt(n.inner.Use), n.outer.On&^n.inner.On
	plain := strings.HasPrefix(call.callee(), httpClient+".") || strings.HasPrefix(call.callee(), retryableClient+".")
	if !call.ok() || !plain && (own&callpath.Outage != 0 || own.Has(callpath.Status404) && !own.Has(callpath.Status400)) {
		return false
	}
	if isMark(call.parent()) {
		return true
	}
	if isError(call.typ()) {
		j.wrap(call, j.code(call, "${retry}.Permanent("), ")")
		return true
	}
	if ret := call.parent(); is[*ast.ReturnStmt](ret) {
		assign, results, err := j.unfold(ret, call)
		if assign == "" {
			return false
		}
		results[len(results)-1] = j.code(ret, "${retry}.Permanent(%s)", err)
		j.splice(ret.file, ret.Pos(), call.Pos(), strings.TrimSuffix(assign, call.String()))
		j.after(ret, "return "+strings.Join(results, ", "))
		return true
	}
	err := only(filter(call.targets(), func(n node) bool { return isError(n.typ()) }))
	if !err.ok() {
		return false
	}
	mark := j.code(call, "%s = ${retry}.Permanent(%[1]s) // it has been retried already", err)
	switch branch := errorBranch(call, err); {
	case branch.has(isMark) || call.statement().next().has(isMark):
	case branch.ok():
		j.atStart(branch, mark)
	case call.parent() == call.statement():
		j.after(call.parent(), mark)
	default:
		return false
	}
	return true
}

func isMark(n node) bool { return n.calls(ownRetry + ".Permanent") }

// isEarlyBreak reports whether a node breaks off a loop for another reason than
// success, its count, or a guard from a fix.
func isEarlyBreak(n, loop node) bool {
	if !is[*ast.BranchStmt](n) || !leaves(n) || n.loop() != loop {
		return false
	}
	stmt, branch := enclosing[*ast.IfStmt](n)
	return loop.contains(stmt) && stmt.to(branch.Cond).has(func(n node) bool {
		return is[*ast.CallExpr](n) && !isGuard(n)
	})
}

// isGuard reports whether a call is the test with which a fix stops a layer.
func isGuard(n node) bool {
	return n.calls(ownRetry+".NotRun") || fullName(n.arg(1).object()) == ownRetry+".ErrPermanent"
}

// markReturn marks the error that a statement returns.
func (j *job) markReturn(stmt node) bool {
	ret, ok := stmt.Node.(*ast.ReturnStmt)
	if !ok || len(ret.Results) == 0 {
		return false
	}
	err := stmt.to(ret.Results[len(ret.Results)-1])
	if !isError(err.typ()) {
		return false
	}
	// A return that serves other failures too would mark them as well.
	if branch, ok := stmt.parent().parent().Node.(*ast.IfStmt); ok {
		reasons := filter(terms(stmt.to(branch.Cond), token.LOR), func(term node) bool {
			return !isNilCheck(term, err, token.EQL) && !term.has(isGuard)
		})
		if len(reasons) > 1 {
			return false
		}
	}
	if !isMark(err) {
		j.wrap(err, j.code(err, "${retry}.Permanent("), ")")
	}
	return true
}
