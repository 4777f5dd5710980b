package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"time"
)

// random returns the name of math/rand at a node, and whether that is its second version.
func (j *job) random(at node) (name string, second bool) {
	imported := slices.ContainsFunc(at.file.syntax.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"math/rand"` })
	if imported || !at.atLeast("go1.22") {
		return j.pkg(at, "math/rand"), false
	}
	return j.pkg(at, "math/rand/v2"), true
}

// jittered returns code that draws a wait from half of d up to d.
func (j *job) jittered(at node, d string) string {
	if j.opts.Runtime {
		return j.code(at, "${retry}.Jitter(%s)", d)
	}
	// Unlike rand.N, this form cannot panic on a wait of zero.
	rand, _ := j.random(at)
	return j.code(at, "${time}.Duration(float64(%s) * (0.5 + %s.Float64()/2))", d, rand)
}

// stretched returns code that adds up to a quarter to d, for a wait that a server may have asked for.
func (j *job) stretched(at node, d string) string {
	rand, _ := j.random(at)
	return j.code(at, "${time}.Duration(float64(%s) * (1 + %s.Float64()/4))", d, rand)
}

// jitter makes a duration random.
func (j *job) jitter(d node) {
	fixed, constant := d.number()
	written := !d.has(func(n node) bool {
		_, named := n.object().(*types.Const)
		return named && n.object().Pkg() != nil && n.object().Pkg().Path() != "time"
	})
	switch rand, second := j.random(d); {
	case j.Retry.Wait.RetryAfter && !constant:
		j.replace(d, j.stretched(d, d.String()))
	case j.opts.Runtime || !second || fixed < float64(time.Millisecond):
		j.replace(d, j.jittered(d, d.String()))
	case written:
		j.replace(d, j.code(d, "%[1]s + %s.N(%[1]s)", j.duration(d, time.Duration(fixed)/2), rand))
	case d.object() != nil && typeName(d.object().Type()) == duration:
		j.replace(d, j.code(d, "%[1]s/2 + %s.N(%[1]s/2)", d, rand))
	default:
		j.replace(d, j.jittered(d, d.String()))
	}
}

const duration = "time.Duration"

// durationArg returns the one argument of a call that is a duration.
func durationArg(call node) node {
	return only(filter(call.args(), func(arg node) bool { return typeName(arg.typ()) == duration }))
}

// waits returns the expressions that say how long the finding's layers wait.
// A helper that sleeps for as long as it is told may have other uses, so its
// calls from the layers stand for it.
func (j *job) waits() (waits []node) {
	call := j.callAt(j.Retry.Wait.Pos)
	d, helper := durationArg(call), call.function()
	if !j.Retry.Wait.Own || !d.ok() || call.calls("time.NewTicker", "time.Tick", "context.WithTimeout") {
		return nil
	}
	decl, ok := helper.Node.(*ast.FuncDecl)
	if !ok || helper.contains(j.at(j.Retry.Pos)) || !helper.to(decl.Type).declares(d.object()) {
		return []node{d}
	}
	for use := range j.references(fullName(helper.to(decl.Name).object())) {
		for _, p := range j.Paths {
			for _, r := range p.Retries {
				d := durationArg(use.parent())
				if layer := j.at(r.Pos); r.Wait.Pos == j.Retry.Wait.Pos && d.ok() && !slices.Contains(waits, d) &&
					(layer.contains(d) || !layer.isLoop() && layer.declaration().contains(d)) {
					waits = append(waits, d)
				}
			}
		}
	}
	return waits
}

// jitterWait makes a hand-written wait random.
func jitterWait(j *job) string {
	for _, d := range j.waits() {
		j.jitter(d)
	}
	return "draw the wait at random"
}

// jitterSetting serves a library that has no jitter: it draws the wait that the library is given.
func jitterSetting(j *job) string {
	d := durationArg(j.callAt(j.Retry.Setup))
	fixed, ok := d.number()
	if !ok || j.Retry.Wait.Own || fixed != j.Retry.Wait.First.Value || d.declaration() != j.at(j.Retry.Use).declaration() {
		return ""
	}
	j.jitter(d)
	return "draw the wait at random"
}

// jitterLibrary switches on a library's own jitter.
func jitterLibrary(j *job) string {
	t, ok := j.setup(j.Retry), false
	switch withoutVersion(j.Retry.Library) {
	case avast:
		ok = j.jitterAvast(t)
	case cenkalti:
		ok = j.jitterCenkalti(t)
	case retryablehttp:
		// The library's own jittered policies would change the curve, and most drop Retry-After.
		ok = j.setRetryable(t, "Backoff", "DefaultBackoff", func(at node, old string) string {
			return j.helper(at, "withJitter", j.code(at.file.node(), `// NAME adds up to a quarter to each wait, so that clients spread out.
func NAME(backoff ${`+retryablehttp+`}.Backoff) ${`+retryablehttp+`}.Backoff {
	return func(least, most ${time}.Duration, attempt int, resp *${net/http}.Response) ${time}.Duration {
		return %s
	}
}`, j.stretched(at.file.node(), "backoff(least, most, attempt, resp)"))) + "(" + old + ")"
		})
	case sethvargo:
		use := j.callAt(j.Retry.Use)
		if ok = use.calls(sethvargo+".Do", sethvargo+".DoValue"); ok {
			j.wrap(use.arg(1), j.sibling(use, "WithJitterPercent")+"(25, ", ")")
		}
	case roko:
		built := only(t.calls(roko + ".NewRetrier"))
		ok = built.ok() && j.extend(built, j.sibling(built, "WithJitter")+"()")
	case eapache:
		built := only(t.calls(eapache + ".New"))
		ok = t.calls(eapache+".Retrier.SetJitter") == nil && j.adjust(built, func(name string) string { return name + ".SetJitter(0.25)" })
	case failsafe:
		builder := failsafeBuilder(t)
		if ok = builder.ok(); ok {
			j.chain(builder, "WithJitterFactor(0.25)")
		}
	}
	if !ok {
		return ""
	}
	return "switch on the library's jitter"
}

// failsafeBuilder returns a retry policy's builder just before Build.
func failsafeBuilder(t trail) node { return only(t.calls(failsafe + ".Builder.Build")).receiver() }

func (j *job) jitterAvast(t trail) bool {
	option, spreads := only(t.calls(avast+".DelayType")), t.calls(avast+".MaxJitter")
	// RandomDelay panics if its range is empty.
	if !option.ok() || slices.ContainsFunc(spreads, func(call node) bool { v, _ := call.arg(0).number(); return v <= 0 }) {
		return false
	}
	j.wrap(option.arg(0), j.sibling(option, "CombineDelay")+"(", ", "+j.sibling(option, "RandomDelay")+")")
	const standardSpread = 100 * time.Millisecond
	if half := time.Duration(j.Retry.Wait.First.Value / 2); spreads == nil && half > standardSpread {
		j.addOption(option, j.sibling(option, "MaxJitter")+"("+j.duration(option, half)+")")
	}
	return true
}

func (j *job) jitterCenkalti(t trail) bool {
	const exponential = cenkalti + ".ExponentialBackOff"
	use := j.callAt(j.Retry.Use)
	if !strings.HasPrefix(use.callee(), cenkalti+".") {
		return false
	}
	name := func(at node, name string) string { return j.member(at, use.calleeObject().Pkg(), name) }
	factors := t.settings(exponential, "RandomizationFactor")
	for _, call := range t.calls(cenkalti + ".WithRandomizationFactor") {
		factors = append(factors, call.arg(0))
	}
	if factor := only(factors); factor.constant() != nil {
		j.replace(factor, name(factor, "DefaultRandomizationFactor"))
		return true
	}
	if lit := only(t.literals(exponential)); lit.ok() {
		return j.setField(lit, "RandomizationFactor", name(lit, "DefaultRandomizationFactor"))
	}
	policy := only(t.calls(cenkalti + ".NewConstantBackOff"))
	if chosen := j.callAt(j.Retry.Setup); chosen.calls(cenkalti + ".NewConstantBackOff") {
		policy = chosen
	}
	interval := policy.arg(0)
	if !interval.isPure() || !isUnshared(policy) {
		return false
	}
	clock := ""
	if path := use.calleeObject().Pkg().Path(); path < cenkalti+"/v5" {
		clock = "Clock: " + name(policy, "SystemClock") + ",\n"
	}
	j.replace(policy, j.code(policy, "&%s{\nInitialInterval: %s,\nMaxInterval: %[2]s,\nMultiplier: 1,\nRandomizationFactor: %s,\n%s}",
		name(policy, "ExponentialBackOff"), interval, name(policy, "DefaultRandomizationFactor"), clock))
	return true
}

// isUnshared reports whether a backoff policy goes straight to a retry or to a
// wrapper that keeps state, so that one with state of its own can take its place.
func isUnshared(policy node) bool {
	user := policy.parent()
	return policy.function().ok() && strings.HasPrefix(user.callee(), cenkalti+".") &&
		(!user.calls(cenkalti+".WithContext", cenkalti+".WithBackOff") || isUnshared(user))
}
