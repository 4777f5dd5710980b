package eval

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// handOver queues the user's funcs in v as roots: unseen code may call them at
// any time, and so may set the variables that they capture.
func (e *evaluator) handOver(v *value, c call) {
	depth := 3
	if e.trial != nil {
		depth = 0
	}
	seen := 0
	e.visit(v, depth, func(part *value) bool {
		descend := true
		for _, r := range part.refs {
			switch {
			case r.obj != nil:
				r.obj.escaped = true
			case r.fn != nil:
				e.callback(r, routeOf(c))
				descend = false
			case r.typ.isOwn() && e.trial == nil && e.hasMethod(r.typ, "ServeHTTP"):
				e.queue(e.methodValue(r.typ, "ServeHTTP", r.val), routeOf(c))
			}
			// The user's own structs hide their funcs from a library.
			descend = descend && (r.obj == nil || !r.obj.typ.isOwn())
		}
		seen++
		return descend && seen < 300
	})
}

func (e *evaluator) callback(r ref, route string) {
	if r.fn.native == nil && (!r.fn.pkg.own || !e.link(r.fn)) {
		if r.val != nil && !r.fn.pkg.own && r.fn.pkg.loaded { // a library's wrapper around the user's func
			for _, captured := range r.val.fields {
				if inner := e.load1(captured.val); len(inner.refs) == 1 && inner.refs[0].fn != nil && inner.refs[0].fn.pkg.own {
					e.callback(inner.refs[0], route)
				}
			}
		}
		return
	}
	if r.fn.code != nil && r.val != nil {
		for i, assigned := range r.fn.code.Captures {
			if captured := r.val.elem(i); assigned {
				e.store(captured, "", doubtful(e.load1(captured)))
			}
			e.markEscaped(r.val.elem(i))
		}
	}
	if e.trial == nil {
		e.queue(r, route)
	}
}

func (e *evaluator) markEscaped(v *value) {
	for _, r := range v.unbox().refs {
		if r.obj != nil {
			r.obj.escaped = true
		}
	}
}

// routeOf reads the pattern from a call that looks like one to a router.
func routeOf(c call) string {
	method := strings.ToUpper(c.site.Name[strings.LastIndexAny(c.site.Name, ".:")+1:])
	for _, arg := range c.args {
		pattern, ok := arg.literal()
		verb, rest, _ := strings.Cut(pattern, " ")
		switch {
		case !ok:
		case isHTTPMethod(verb) && strings.HasPrefix(rest, "/"):
			return pattern
		case strings.HasPrefix(pattern, "/") && isHTTPMethod(method):
			return method + " " + pattern
		case strings.HasPrefix(pattern, "/"):
			return pattern
		}
	}
	if method == "LISTENANDSERVE" {
		return "/"
	}
	return ""
}

func isHTTPMethod(s string) bool {
	return slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}, s)
}

// serve implements model.Serve: each exported method of a gRPC service is a root.
func serve(e *evaluator, c call) *value {
	service, _ := c.arg(0).literal()
	first := len(e.callbacks)
	for _, r := range c.arg(1).refs {
		if !r.typ.isOwn() || e.trial != nil || e.declaration(r.typ) == nil {
			continue
		}
		for _, m := range e.declaration(r.typ).Methods {
			if isExported(m.Name) {
				e.queue(e.methodValue(r.typ, m.Name, r.val), "/"+service+"/"+m.Name)
			}
		}
	}
	for _, r := range e.callbacks[first:] {
		r.entry.GRPC = true
	}
	return zero
}

const runningCommand = modelPath + "/command:Running"

// inbound returns the argument for a handler's parameter, if it is a request or
// a command, or the context of one.
func (e *evaluator) inbound(r *root, params []ir.Param, i int) *value {
	switch p := params[i]; {
	case catalog.IsCommandArguments(p.Type):
		return e.load1(e.global(runningCommand))
	case p.Kind == ir.Context && i+1 < len(params) && catalog.IsCommand(params[i+1].Type):
		return e.loadField(e.load1(e.global(runningCommand)), "Context", ir.Context)
	case p.Kind == ir.Context && r.entry.Route != "":
		return e.newScope(callpath.Inbound).value()
	case p.Kind == ir.Context:
		return e.usualContext(cmp.Or(r.target.fn.method, r.target.fn))
	case p.Type == "*net/http:Request" && i > 0 && params[i-1].Type == "net/http:ResponseWriter":
		return e.inboundRequest()
	case p.Type == "io:Reader" || p.Type == "io:ReadCloser": // whatever it is, reading uses it up
		return e.someReader()
	case catalog.CarriesContext(p.Type, ""): // a framework's context: gin reads its field, and the models theirs
		request := e.inboundRequest()
		c := unknown.with(item).set("Request", request).set("request", request).set("Context", e.load1(request).field("ctx"))
		c.typ = e.typeNamed(p.Type).base()
		return refTo(ref{obj: e.newObject(e.entrance, c.typ, c)})
	}
	return nil
}

func (e *evaluator) someReader() *value {
	t := e.typeNamed("*io:stream")
	return e.box(t, refTo(ref{obj: e.newObject(e.entrance, t.elem, t.elem.empty)})).with(open)
}

func (e *evaluator) inboundRequest() *value {
	request := unknown.with(item).set("ctx", e.newScope(callpath.Inbound).value()).set("Body", e.someReader().with(item))
	request.typ = e.typeNamed("net/http:Request")
	return refTo(ref{obj: e.newObject(e.entrance, request.typ, request)})
}

// answer implements model.Answer, which a handler's reply goes through.
func answer(e *evaluator, c call) *value {
	switch t, status := e.trial, c.arg(len(c.args)-1); {
	case t == nil:
	case t.answer == nil:
		t.answer = status
	default: // on another arm of a branch
		t.answer = join(t.answer, status)
	}
	return zero
}

func (fn *function) takesResponseWriter() bool {
	return slices.ContainsFunc(fn.code.Params, func(p ir.Param) bool { return p.Type == "net/http:ResponseWriter" })
}

// statusOf returns the status of a handler that has returned without writing one.
func (e *evaluator) statusOf(handler *function, result *value) *value {
	if !handler.takesResponseWriter() && !e.root.entry.GRPC {
		return unknown // it replies through a framework
	}
	n := len(handler.code.Results)
	if n == 0 || handler.code.Results[n-1] != ir.Error {
		return number(http.StatusOK)
	}
	if n > 1 {
		result = result.elem(n - 1)
	}
	status := e.function(wirePath + ":statusOf")
	e.link(status)
	return e.invoke(status, call{site: e.entrance, args: []*value{result}}, false)
}

// answers maps each failure of a call to the outcome that the handler's caller sees.
func (r *replays) answers() map[callpath.Outcome]callpath.Outcome {
	answers := map[callpath.Outcome]callpath.Outcome{}
	for _, o := range failures {
		if r[o].answer == nil {
			continue
		}
		status, most, ok := r[o].answer.bounds()
		if !ok || r[o].answer.has(open) || status != most && status < http.StatusInternalServerError {
			continue
		}
		switch {
		case status == http.StatusInternalServerError:
			answers[o] = callpath.Status500
		case status > http.StatusInternalServerError:
			answers[o] = callpath.Status503
		case status < http.StatusBadRequest:
			answers[o] = callpath.OK
		default:
			answers[o] = callpath.Status400
			for _, known := range failures {
				if known.Status() == int(status) {
					answers[o] = known
				}
			}
		}
	}
	return answers
}
