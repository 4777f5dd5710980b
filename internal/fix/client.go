package fix

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/rule"
)

// limit is a timeout for an HTTP client. It covers the whole exchange if all
// bodies are brief, and otherwise only the wait for the reply's headers.
type limit struct {
	time  time.Duration
	whole bool
}

func (l limit) title() string {
	if l.whole {
		return "give the client a timeout of " + words(l.time)
	}
	return "wait at most " + words(l.time) + " for a reply to begin"
}

// modelWork matches the calls that ask a model for text, speech or an image.
// They take minutes on a healthy server, and the vendors' own SDKs allow ten.
var modelWork = regexp.MustCompile(`(?i)completion|generat|transcription|speech|/images/|/v1/(messages|responses)`)

const modelTimeout = 10 * time.Minute

// limitFor returns a limit that suits all of some calls, if there is one.
func (j *job) limitFor(paths []*callpath.Path) (limit, bool) {
	l := limit{j.opts.Timeout, true}
	for _, p := range paths {
		if p.Stream {
			return l, false
		}
		if modelWork.MatchString(p.URLPath() + " " + p.Callee) {
			l.time = max(l.time, modelTimeout)
		}
		// A call that has a longer deadline of its own keeps it.
		for _, b := range p.Bounds {
			if b.Limit.Known {
				l.time = max(l.time, time.Duration(b.Limit.Value))
			}
		}
		l.whole = l.whole && isBrief(j.callAt(p.Site))
	}
	return l, true
}

func (j *job) clientPaths() []*callpath.Path {
	return j.paths(func(p *callpath.Path) bool { return p.Client.Pos == j.path.Client.Pos })
}

// headerTransport returns the name of a transport that waits only so long for headers.
func (j *job) headerTransport(at node, l limit) string {
	name := "promptTransport"
	if l.time != j.opts.Timeout {
		name += title(words(l.time))
	}
	return j.helper(at, name, j.code(at.file.node(), `// NAME gives up on a server that does not begin to reply.
// Unlike a client's Timeout, it lets a long body take its time.
var NAME = func() ${net/http}.RoundTripper {
	standard, ok := ${net/http}.DefaultTransport.(*${net/http}.Transport)
	if !ok {
		return ${net/http}.DefaultTransport
	}
	transport := standard.Clone()
	transport.ResponseHeaderTimeout = %s
	return transport
}()`, j.duration(at.file.node(), l.time)))
}

// customised reports whether the program changes a default of net/http, which a
// client or transport of our own would miss.
func (j *job) customised(name string) bool {
	for n := range j.references("net/http." + name) {
		if n.assigned().ok() || n.parent().assigned().ok() || is[*ast.StarExpr](n.parent()) ||
			is[*ast.TypeAssertExpr](n.parent()) && !n.declaration().has(func(n node) bool { return n.calls(httpTransport + ".Clone") }) {
			return true
		}
	}
	return false
}

// clientField returns the field of an http.Client that sets a limit, and its value.
func (j *job) clientField(at node, l limit) (name, value string, ok bool) {
	if l.whole {
		return "Timeout", j.duration(at, l.time), true
	}
	return "Transport", j.headerTransport(at, l), !j.customised("DefaultTransport") && !at.file.unloadedMention(`DefaultTransport = \w+|httpmock|gock`)
}

var newClient = shape(`(CallExpr (Builtin "new") [typ])`)

// boundClient sets a limit where an http.Client is built.
func boundClient(j *job) string {
	l, ok := j.limitFor(j.clientPaths())
	if !ok {
		return ""
	}
	at := j.at(j.path.Client.Pos)
	for at.ok() && typeName(at.typ()) != httpClient && is[ast.Expr](at.parent()) {
		at = at.parent()
	}
	if is[*ast.CompositeLit](at.parent()) {
		at = at.parent()
	} else if at.assigned().ok() {
		at = at.assigned()
	}
	if typeName(at.typ()) != httpClient {
		return ""
	}
	value := at
	if is[*ast.UnaryExpr](at.parent()) {
		value = at.parent()
	}
	l.whole = l.whole && !isPublished(value)
	t := j.trail(value, value.target())
	if transports := t.settings(httpClient, "Transport"); !l.whole && len(transports) > 0 {
		if !j.boundTransports(transports, l) {
			return ""
		}
		if at.field("Transport").ok() {
			return l.title()
		}
	}
	name, setting, ok := j.clientField(at, l)
	spec, _ := at.parent().Node.(*ast.ValueSpec)
	switch {
	case !ok:
		return ""
	case at.match(newClient) != nil:
		j.replace(at, j.code(at, "&%s{%s: %s}", at.arg(0), name, setting))
	case spec != nil && len(spec.Names) == 1 && spec.Values == nil:
		j.wrap(at.to(spec.Type), "= ", "{"+name+": "+setting+"}")
	case !j.setField(at, name, setting):
		return ""
	}
	return l.title()
}

// isPublished reports whether a client is handed to importers, which may stream through it.
func isPublished(client node) bool {
	if client.file.Types.Name() == "main" {
		return false
	}
	if obj := client.target().object(); obj != nil && obj.Exported() {
		return true
	}
	fn, ok := client.function().Node.(*ast.FuncDecl)
	return ok && fn.Name.IsExported() && slices.ContainsFunc(slices.Collect(client.function().signature().Results().Variables()), func(result *types.Var) bool {
		return typeName(result.Type()) == typeName(client.typ()) || typeName(result.Type()) == httpClient
	})
}

// boundTransports sets a limit in the literals that some transports come from.
func (j *job) boundTransports(transports []node, l limit) bool {
	literals := j.trail(transports...).literals(httpTransport)
	return len(literals) > 0 && !slices.ContainsFunc(literals, func(lit node) bool {
		return !j.setField(lit, "ResponseHeaderTimeout", j.duration(lit, l.time))
	})
}

// boundLibraryClient sets the timeout of a library's client.
func boundLibraryClient(j *job) string {
	built, paths := j.callAt(j.path.Client.Pos), j.clientPaths()
	l, ok := j.limitFor(paths)
	if !ok || !built.ok() {
		return ""
	}
	t := j.trail(built, built.target())
	l.whole = l.whole && !isPublished(built)
	switch {
	case built.calls(resty + ".New"):
		l.whole = !slices.ContainsFunc(paths, func(p *callpath.Path) bool { return restyStreams(j.at(p.Site).declaration()) })
		if ok = l.whole && !restyStreams(built.declaration()) && (!j.partial || !isPublished(built)); ok {
			j.chain(built, "SetTimeout("+j.duration(built, l.time)+")")
		}
	case typeName(built.typ()) == retryableClient && len(t.settings(retryableClient, "HTTPClient")) == 0:
		name, value, can := j.clientField(built, l)
		// Another library's constructor may have chosen the transport.
		ok = can && (l.whole || built.calls(retryablehttp+".NewClient")) &&
			j.adjust(built, func(client string) string { return client + ".HTTPClient." + name + " = " + value })
	case built.calls(redis + ".NewClient"):
		// The library itself allows longer for commands that block.
		off := filter(append(t.settings(redis+".Options", "ReadTimeout"), t.settings(redis+".Options", "WriteTimeout")...), func(n node) bool {
			v, _ := n.number()
			return v < 0
		})
		for _, n := range off {
			j.replace(n, j.duration(n, l.time))
		}
		l.whole = true
	default:
		ok = false
	}
	if !ok {
		return ""
	}
	return l.title()
}

// restyStreams reports whether some code has resty move a body of any size.
func restyStreams(code node) bool {
	return hasBulk(code) || slices.ContainsFunc([]string{"SetOutput", "SetDoNotParseResponse", "SetFile", "SetFiles", "SetFileReader"}, func(method string) bool {
		return code.has(func(n node) bool { return n.calls(resty+".Request."+method, resty+".Client."+method) })
	})
}

// boundDefaultClient puts a client with a limit in the place of http.DefaultClient.
func boundDefaultClient(j *job) string {
	call := j.callAt(j.path.Site)
	shortcut := call.calls("net/http.Get", "net/http.Head", "net/http.Post", "net/http.PostForm")
	var defaults []node
	if call.ok() && typeName(call.receiver().typ()) == httpClient {
		defaults = j.defaultClients(call.receiver())
	}
	l, ok := j.limitFor(j.paths(func(p *callpath.Path) bool {
		other := j.callAt(p.Site).receiver()
		return p.Site == j.path.Site || len(defaults) > 0 && !p.Client.Pos.IsValid() && slices.Contains(j.defaultClients(other), defaults[0])
	}))
	if !ok || j.path.Client.Pos.IsValid() || j.customised("DefaultClient") {
		return ""
	}
	client := func(at node) string {
		name, value, can := j.clientField(at, l)
		ok = ok && can
		return j.code(at, "&${net/http}.Client{%s: %s}", name, value)
	}
	if shortcut {
		j.replace(call.fun(), "("+client(call)+")."+call.calleeObject().Name())
	}
	for _, n := range defaults {
		if _, inHeader := n.statement().Node.(*ast.IfStmt); inHeader || is[*ast.SelectorExpr](n.parent()) {
			j.replace(n, "("+client(n)+")")
		} else {
			j.replace(n, client(n))
		}
	}
	if !ok {
		return ""
	}
	return l.title()
}

// defaultClients returns the mentions of http.DefaultClient that a client may come from.
func (j *job) defaultClients(client node) []node {
	return filter(j.trail(client), func(n node) bool { return fullName(n.object()) == "net/http.DefaultClient" })
}

// isBrief reports whether an HTTP call sends no file or stream, and its reply
// is dropped or read into memory at once. Only then may a timeout cover the bodies.
func isBrief(call node) bool {
	fn := call.function()
	if !fn.ok() || hasBulk(fn) {
		return false
	}
	assign, ok := call.parent().Node.(*ast.AssignStmt)
	if !ok {
		return is[*ast.ExprStmt](call.parent())
	}
	// A request that is made elsewhere may carry anything.
	if req := call.arg(0); typeName(req.typ()) == "net/http.Request" && !fn.declaration().body().declares(req.object()) {
		return false
	}
	resp := call.to(assign.Lhs[0])
	if resp.String() == "_" {
		return true
	}
	return is[*ast.Ident](resp) && typeName(resp.typ()) == "net/http.Response" && fn.declaration().declares(resp.object()) &&
		!slices.ContainsFunc(fn.declaration().uses(resp.object()), func(use node) bool { return !readsBriefly(use) })
}

// hasBulk reports whether some code handles a value through which a body of any size may flow.
func hasBulk(code node) bool {
	bulky := []string{"os.File", "io.PipeReader", "io.Reader", "io.ReadSeeker", "mime/multipart.Writer"}
	return code.has(func(n node) bool {
		return slices.Contains(bulky, typeName(n.typ())) && !n.calls("io.LimitReader") || n.calls("os.ReadFile", "os.WriteFile")
	})
}

// readsBriefly reports whether one use of a response is done with it at once.
func readsBriefly(resp node) bool {
	switch up := resp.parent(); syntax := up.Node.(type) {
	case *ast.BinaryExpr:
		return true
	case *ast.AssignStmt:
		return slices.Contains(syntax.Lhs, resp.Node.(ast.Expr))
	case *ast.SelectorExpr:
		if syntax.Sel.Name != "Body" {
			return true
		}
		reader := up.parent()
		for reader.calls("io.LimitReader") {
			reader = reader.parent()
		}
		if reader.calls("encoding/json.NewDecoder", "encoding/xml.NewDecoder") {
			return reader.parent().parent().calls("encoding/json.Decoder.Decode", "encoding/xml.Decoder.Decode")
		}
		return reader.parent().calls("io.Closer.Close") || is[*ast.BinaryExpr](reader) || reader.calls("io.ReadAll", "io/ioutil.ReadAll") ||
			reader.calls("io.Copy") && slices.Contains([]string{"io.Discard", "io/ioutil.Discard"}, fullName(reader.arg(0).object()))
	}
	return false
}

func words(d time.Duration) string { return rule.Duration(float64(d)) }
