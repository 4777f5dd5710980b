package fix

import (
	"go/ast"
	"slices"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/rule"
)

const httpClient = "net/http.Client"

// boundClient sets a timeout where an http.Client is built.
func boundClient(j *job) string {
	lit, _ := enclosing[*ast.CompositeLit](j.at(j.path.Client.Pos))
	if typeName(lit.typ()) != httpClient {
		return ""
	}
	limit, brief := j.clientLimit()
	if limit == 0 || !brief || !j.setField(lit, "Timeout", j.duration(lit, limit)) {
		return ""
	}
	return "give the client a timeout of " + words(limit)
}

// clientLimit returns a timeout that suits all calls on the witness's client,
// or 0 if none does, and whether it may cover their bodies too.
func (j *job) clientLimit() (limit time.Duration, brief bool) {
	limit, brief = j.opts.Timeout, true
	for _, p := range j.paths(func(p *callpath.Path) bool { return p.Client.Pos == j.path.Client.Pos }) {
		if p.Stream {
			return 0, false
		}
		// A call that has a longer deadline of its own keeps it.
		for _, b := range p.Bounds {
			if b.Limit.Known {
				limit = max(limit, time.Duration(b.Limit.Value))
			}
		}
		brief = brief && isBrief(j.callAt(p.Site))
	}
	return limit, brief
}

// isBrief reports whether an HTTP call sends no file or stream, and its reply
// is dropped or read into memory at once. Only then may a timeout cover the bodies.
func isBrief(call node) bool {
	fn := call.function()
	if !fn.ok() || fn.has(func(n node) bool { return slices.Contains(bulky, typeName(n.typ())) }) {
		return false
	}
	assign, ok := call.parent().Node.(*ast.AssignStmt)
	if !ok {
		return is[*ast.ExprStmt](call.parent())
	}
	resp := call.to(assign.Lhs[0])
	if resp.String() == "_" {
		return true
	}
	return is[*ast.Ident](resp) && typeName(resp.typ()) == "net/http.Response" && fn.declaration().declares(resp.object()) &&
		!slices.ContainsFunc(fn.declaration().uses(resp.object()), func(use node) bool { return !readsBriefly(use) })
}

// bulky are the types through which a body of any size may flow.
var bulky = []string{"os.File", "io.PipeReader", "io.Reader", "io.ReadSeeker", "mime/multipart.Writer"}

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
