package fix

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
)

// dependency names what a path calls, in a word that suits a Go name.
func dependency(p *callpath.Path) string {
	host, _, _ := strings.Cut(p.Host(), ":")
	if labels := strings.Split(host, "."); len(labels) > 2 && (labels[0] == "api" || labels[0] == "www") {
		host = labels[1]
	} else if _, err := strconv.Atoi(labels[0]); err != nil {
		host = labels[0]
	}
	if p.Protocol == callpath.SQL || title(host) == "" {
		host = string(p.Protocol)
	}
	return untitle(title(strings.ToLower(host)))
}

// group is the places that lead to one dependency.
type group struct {
	name   string
	places []node
}

// byDependency sorts places by the dependency that the calls in their
// statements reach. It returns nil unless each reaches just one.
func (j *job) byDependency(places []node) (groups []group) {
	var hosts []string
	for _, place := range places {
		var reached []*callpath.Path
		for _, p := range j.Paths {
			if slices.ContainsFunc(p.Stack, func(frame callpath.Frame) bool { return place.statement().contains(j.at(frame.Pos)) }) {
				reached = append(reached, p)
			}
		}
		host := func(p *callpath.Path) string { return string(p.Protocol) + " " + p.Host() }
		if reached == nil || slices.ContainsFunc(reached, func(p *callpath.Path) bool { return p.TargetFromData || host(p) != host(reached[0]) }) {
			return nil
		}
		if !slices.Contains(hosts, host(reached[0])) {
			name := unique(dependency(reached[0]), func(name string) bool {
				return slices.ContainsFunc(groups, func(g group) bool { return g.name == name })
			})
			hosts, groups = append(hosts, host(reached[0])), append(groups, group{name: name})
		}
		g := &groups[slices.Index(hosts, host(reached[0]))]
		g.places = append(g.places, place)
	}
	return groups
}

func (j *job) breaker() callpath.Breaker {
	return j.path.Breakers[slices.IndexFunc(j.path.Breakers, func(b callpath.Breaker) bool { return b.Pos == j.Pos })]
}

// nameCommands gives each dependency its own hystrix command, with the same settings.
func nameCommands(j *job) string {
	shared := j.breaker().Name
	isName := func(n node) bool {
		v := n.constant()
		return v != nil && v.Kind() == constant.String && constant.StringVal(v) == shared
	}
	if shared == "" || j.partial || j.Strict {
		return ""
	}
	var names, settings []node
	for _, p := range j.Paths {
		for _, frame := range p.Stack {
			if name := only(filter(j.callAt(frame.Pos).args(), isName)); name.ok() && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for range j.references(hystrix + ".Configure") {
		return ""
	}
	for use := range j.references(hystrix + ".ConfigureCommand") {
		switch call := use.parent(); {
		case call.arg(0).constant() == nil || !call.arg(1).isPure() || call.parent() != call.statement():
			return ""
		case isName(call.arg(0)):
			settings = append(settings, call)
		}
	}
	renamed := func(name node, g group) string {
		if is[*ast.BasicLit](name) {
			return strconv.Quote(shared + "-" + g.name)
		}
		return name.String() + "+" + strconv.Quote("-"+g.name)
	}
	groups := j.byDependency(names)
	for _, g := range groups[min(1, len(groups)):] {
		for _, name := range g.places {
			j.replace(name, renamed(name, g))
		}
		for _, call := range settings {
			j.after(call.parent(), j.code(call, "%s(%s, %s)", call.fun(), renamed(call.arg(0), g), call.arg(1)))
		}
	}
	return "give each dependency a command of its own"
}

// holder returns the variable or field that is given the shared breaker, the
// expression that builds it there, and the holder's uses. All of them must be in sight.
func (j *job) holder() (name, built node, uses []node) {
	built = j.callAt(j.breaker().Pos)
	if is[*ast.UnaryExpr](built.parent()) {
		built = built.parent()
	}
	if decl, ok := built.function().Node.(*ast.FuncDecl); ok && is[*ast.ReturnStmt](built.parent()) {
		built = only(slices.Collect(j.references(fullName(built.to(decl.Name).object())))).parent()
	}
	name = built.target()
	obj := name.object()
	if obj == nil || j.Strict || j.value(name) != built || !is[*ast.CallExpr](built) ||
		(isField(obj) || !name.function().ok()) && (obj.Exported() || name.file.unloadedMention(obj.Name())) {
		return node{}, node{}, nil
	}
	return name, built, filter(j.mentions(name), func(n node) bool { return n != name && !is[*ast.Field](n.parent()) })
}

const perDependency = "give each dependency a breaker of its own"

// splitBreaker copies the declaration of a breaker for each further dependency.
func splitBreaker(j *job) string {
	name, built, uses := j.holder()
	if !name.ok() || isField(name.object()) || !isRepeatable(built) {
		return ""
	}
	decl := name.parent()
	if targets, _ := decl.sides(); len(targets) > 1 {
		return ""
	}
	groups := j.byDependency(uses)
	if groups == nil && name.function().ok() {
		// Each client that is built with it gets its own.
		for _, use := range uses {
			lit := use.parent().parent()
			if !is[*ast.CompositeLit](lit) || named(lit.typ()) == nil || use.loop() != name.loop() || use.function() != name.function() {
				return ""
			}
			groups = append(groups, group{named(lit.typ()).Obj().Pkg().Name(), []node{use}})
		}
	}
	for _, g := range groups[min(1, len(groups)):] {
		own := unique(j.fresh(name, name.String()+title(g.name)), func(own string) bool {
			return name.file.Types.Scope().Lookup(own) != nil || slices.ContainsFunc(g.places, func(use node) bool { return use.lookup(own) != nil })
		})
		stmt := decl
		if gen, ok := decl.parent().Node.(*ast.GenDecl); ok && !gen.Lparen.IsValid() {
			stmt = decl.parent()
		}
		j.after(stmt, stmt.file.text[stmt.file.offset(stmt.Pos()):stmt.file.offset(name.Pos())]+own+stmt.file.text[stmt.file.offset(name.End()):stmt.file.offset(stmt.End())])
		for _, use := range g.places {
			j.replace(use, own)
		}
	}
	return perDependency
}

// isRepeatable reports whether a constructor can be called again with the same arguments.
func isRepeatable(built node) bool {
	return !slices.ContainsFunc(built.args(), func(arg node) bool {
		return arg.has(func(n node) bool { return is[*ast.CallExpr](n) && n.function() == built.function() && !n.isPure() })
	})
}

// breakerPerClient moves a package's breaker into the constructor that hands it to each client.
func breakerPerClient(j *job) string {
	name, built, uses := j.holder()
	use := only(uses)
	maker, ok := use.function().Node.(*ast.FuncDecl)
	if !ok || j.partial || !is[*ast.KeyValueExpr](use.parent()) || !built.movesTo(use) || !is[*ast.ValueSpec](name.parent()) {
		return ""
	}
	// A client that is made for each request would get a breaker that never opens.
	for call := range j.references(fullName(use.to(maker.Name).object())) {
		if fn, ok := call.function().Node.(*ast.FuncDecl); call.loop().ok() || call.function().ok() && (!ok || fn.Name.Name != "main" && fn.Name.Name != "init") {
			return ""
		}
	}
	spec := name.parent()
	if gen := spec.parent().Node.(*ast.GenDecl); gen.Lparen.IsValid() {
		j.remove(spec)
	} else if gen.Doc != nil {
		j.splice(spec.file, gen.Doc.Pos(), gen.End(), "")
	} else {
		j.replace(spec.parent(), "")
	}
	j.replace(use, built.String())
	return "give each client a breaker of its own"
}

// breakerPerHost turns the holder of a breaker into a function from an address to that host's breaker.
func breakerPerHost(j *job) string {
	name, built, uses := j.holder()
	if !name.ok() || !built.atLeast("go1.18") || !isRepeatable(built) {
		return ""
	}
	for _, use := range uses {
		guard := use.parent().parent()
		var address node
		for _, p := range j.Paths {
			if site := j.callAt(p.Site); slices.ContainsFunc(p.Breakers, func(b callpath.Breaker) bool { return j.callAt(b.Use) == guard }) {
				address = j.addressOf(site)
			}
		}
		if guard.receiver() != use || !address.isPure() || address.declaration() != use.declaration() || !address.movesTo(use) {
			return ""
		}
		j.wrap(use, "", "("+address.String()+")")
	}
	typ := j.typeText(built, built.typ())
	if field := only(filter(j.mentions(name), func(n node) bool { return is[*ast.Field](n.parent()) })); field.ok() {
		decl := field.parent().Node.(*ast.Field)
		if len(decl.Names) > 1 || !types.Identical(field.typ(), built.typ()) {
			return ""
		}
		j.wrap(field.to(decl.Type), "func(address string) ", "")
	} else if spec, ok := name.parent().Node.(*ast.ValueSpec); ok && spec.Type != nil || !name.parent().declares(name.object()) {
		return ""
	}
	j.wrap(built, j.helper(built, "perHost", j.code(built.file.node(), `// NAME returns a function that keeps one breaker for each host.
func NAME[B any](build func() B) func(address string) B {
	var breakers ${sync}.Map
	return func(address string) B {
		host := ""
		if parsed, err := ${net/url}.Parse(address); err == nil {
			host = parsed.Host
		}
		kept, ok := breakers.Load(host)
		if !ok {
			kept, _ = breakers.LoadOrStore(host, build())
		}
		return kept.(B)
	}
}`))+"(func() "+typ+" {\nreturn ", "\n})")
	return "keep a breaker for each host"
}

// addressOf returns the URL that a call of net/http is given.
func (j *job) addressOf(call node) node {
	if call.calls(httpClient + ".Do") {
		request := j.value(call.arg(0))
		if !request.calls("net/http.NewRequest", "net/http.NewRequestWithContext") {
			return node{}
		}
		return request.arg(len(request.args()) - 2)
	}
	if strings.HasPrefix(call.callee(), "net/http.") && isString(call.arg(0).typ()) {
		return call.arg(0)
	}
	return node{}
}
