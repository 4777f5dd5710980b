package fix

import (
	"go/ast"
	"slices"
)

var inMemory = []string{"bytes.NewReader", "bytes.NewBuffer", "bytes.NewBufferString", "strings.NewReader"}

// spentBody returns the call that makes the spent body, and the code of an attempt.
func (j *job) spentBody() (body, attempt node) {
	tries := j.tries(j.path, j.Retry)
	if len(tries) == 0 {
		return node{}, node{}
	}
	if attempt = tries[0].fn; !attempt.ok() {
		attempt = tries[0].loop
	}
	return j.callAt(j.Retry.SpentBody), attempt
}

// soleUse returns the one use of the variable that a call's first result is
// put in, leaving aside calls to close it or to ask about it.
func soleUse(call node) node {
	targets := call.targets()
	if len(targets) == 0 || !is[*ast.AssignStmt](call.parent()) || !call.parent().declares(targets[0].object()) {
		return node{}
	}
	return only(filter(call.declaration().uses(targets[0].object()), func(use node) bool {
		return !use.parent().parent().calls("os.File.Close", "os.File.Stat", "os.File.Name")
	}))
}

// rebuildBody makes a reader of bytes in memory anew for each attempt.
func rebuildBody(j *job) string {
	body, attempt := j.spentBody()
	use := soleUse(body)
	if !body.calls(inMemory...) || !attempt.contains(use) || !body.arg(0).isPure() || !body.movesTo(use) || body.parent() != body.statement() {
		return ""
	}
	// What the reader reads must not have changed by then.
	if body.has(func(name node) bool {
		return is[*ast.Ident](name) && slices.ContainsFunc(j.mentions(name), func(n node) bool { return n.assigned().ok() && n.Pos() > body.Pos() })
	}) {
		return ""
	}
	j.remove(body.parent())
	j.replace(use, body.String())
	return "make the body anew for each attempt"
}

// rewindBody restores a file, or the body of a request that is sent again, before each attempt.
func rewindBody(j *job) string {
	body, attempt := j.spentBody()
	if body.calls("os.Open") {
		use := soleUse(body)
		request := use.parent()
		if !attempt.contains(use) || !request.calls("net/http.NewRequest", "net/http.NewRequestWithContext") {
			return ""
		}
		// The transport closes a body that can be closed, so the function must do that itself.
		if !body.declaration().has(func(n node) bool { return n.calls("os.File.Close") && n.receiver().object() == use.object() }) {
			j.before(attempt.statement(), "defer "+use.String()+".Close()")
		}
		// An attempt that has failed may still be reading, so each gets an offset of its own.
		j.replace(use, j.code(use, "${io}.NewSectionReader(%s, 0, ${math}.MaxInt64)", use))
		return "read the file from its start for each attempt"
	}
	send := j.callAt(j.path.Site)
	request := j.value(send.arg(0))
	if !send.calls(httpClient+".Do") || !attempt.contains(send) || !send.leadIn().ok() || attempt.contains(request) ||
		!request.calls("net/http.NewRequest", "net/http.NewRequestWithContext") ||
		!slices.Contains([]string{"bytes.Buffer", "bytes.Reader", "strings.Reader"}, typeName(request.arg(len(request.args())-1).typ())) {
		return ""
	}
	// The transport may still hold the last attempt's request, so each gets a copy.
	name := j.fresh(send, "fresh", "freshRequest")
	j.before(send.leadIn(), j.code(send, "%s := %s.Clone(%[2]s.Context())\n%[1]s.Body, _ = %[2]s.GetBody() // cannot fail for a body in memory", name, send.arg(0)))
	j.replace(send.arg(0), name)
	return "refill the body for each attempt"
}
