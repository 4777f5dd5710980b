package rule

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
)

// CallName names a remote call in a message: "POST /orders", "the gRPC call GetRoute".
func CallName(p *callpath.Path) string {
	switch {
	case p.MaybeLocal:
		return "the func that " + ir.Short(p.Func) + " is given"
	case p.Protocol == callpath.HTTP && (p.Method != strings.ToUpper(p.Method) || byLibrary(p)): // an SDK's name for the operation
		return "the call to " + ir.Short(p.Callee)
	case p.Protocol == callpath.HTTP && p.Method != "" && p.Place() != "":
		return p.Method + " " + p.Place()
	case p.Protocol == callpath.HTTP && p.Method != "":
		return "the " + p.Method + " in " + senderName(p)
	case p.Protocol == callpath.HTTP && strings.HasPrefix(p.Callee, "net/http:"):
		return "the request in " + senderName(p)
	case p.Protocol == callpath.GRPC && strings.Contains(p.Method, "/"):
		return "the gRPC call " + p.Method[strings.LastIndexByte(p.Method, '/')+1:]
	case p.Callee != "":
		return "the call to " + ir.Short(p.Callee)
	}
	return "the remote call"
}

// byLibrary reports whether a client library chose the request, whose URL then means little to the user.
func byLibrary(p *callpath.Path) bool {
	pkg, _ := ir.Split(p.Callee)
	return len(p.Stack) > 0 && !p.Stack[len(p.Stack)-1].Own && pkg != "net/http" && !catalog.IsRetryLibrary(pkg)
}

// Sender returns the user's function that makes a request. A transport or an interceptor, and all under it, only passes it on.
func Sender(p *callpath.Path) callpath.Frame {
	sender, found := callpath.Frame{Func: p.Func, Pos: p.Site}, false
	for _, f := range p.Stack {
		switch {
		case f.Relays && found && (p.Protocol == callpath.HTTP || p.Protocol == callpath.GRPC) && p.Hops == nil:
			return sender
		case f.Own:
			sender, found = f, true
		}
	}
	return sender
}

func senderName(p *callpath.Path) string {
	name := Sender(p).Func
	if pkg, _, isLiteral := strings.Cut(name, ":init$"); isLiteral {
		return "a func of package " + ir.PackageName(pkg)
	}
	return ir.Short(name)
}

// CallStep is the evidence for the remote call itself.
func CallStep(p *callpath.Path) finding.Step {
	verb := " is sent"
	if strings.Contains(CallName(p), " call") {
		verb = " is made"
	}
	step := finding.Step{Pos: Sender(p).Pos, Text: CallName(p) + verb + " here"}
	if p.Protocol == callpath.HTTP && p.Method != "" && p.Method == strings.ToUpper(p.Method) && byLibrary(p) {
		step.Text += ", and sends a " + strings.TrimSuffix(p.Method+" to "+p.Place(), " to ")
	}
	return step
}

// RetryStep is the evidence for a retry layer.
func RetryStep(r *callpath.Retry) finding.Step {
	return finding.Step{Pos: r.Pos, Text: fmt.Sprintf("%s makes %s after %s", LayerName(r), Attempts(r), Failures(r))}
}

// HopStep is the evidence for a call that another service answers.
func HopStep(h callpath.Hop) finding.Step {
	call := CallName(&callpath.Path{Call: h.Call})
	return finding.Step{Pos: h.Call.Site, Text: fmt.Sprintf("%s reaches %s, which handles %s", call, ir.PackageName(h.Handler.Service()), h.Handler.Route)}
}

// LayerName names a retry layer.
func LayerName(r *callpath.Retry) string {
	switch {
	case r.Mesh:
		return r.Library
	case r.Library != "":
		path := r.Library
		for _, generic := range []string{"/internal", "/api", "/client", "/pkg"} {
			path = strings.TrimSuffix(path, generic)
		}
		return "package " + ir.PackageName(path)
	}
	return ir.Short(r.Func)
}

// Failures says what a layer retries.
func Failures(r *callpath.Retry) string {
	switch on := r.On | r.Maybe; {
	case on&(callpath.Outage|callpath.Permanent) == callpath.Outage|callpath.Permanent:
		return "any failure"
	case on&callpath.Outage != 0:
		return r.Words(on & callpath.Outage)
	default:
		return on.String()
	}
}

// Attempts says how often a layer tries.
func Attempts(r *callpath.Retry) string {
	n := r.Attempts
	switch {
	case n.Known && n.Configured:
		return fmt.Sprintf("%.0f attempts by default", n.Value)
	case n.Known:
		return fmt.Sprintf("%.0f attempts", n.Value)
	case n.Name != "":
		return "as many attempts as " + n.Name + " allows"
	case r.Ends&callpath.ByCount != 0:
		return "repeated attempts"
	case r.Ends&callpath.ByTime != 0:
		return "attempts, for as long as time allows,"
	case r.Ends&callpath.ByOther != 0:
		return "repeated attempts"
	}
	return "attempts without a limit"
}

// Duration writes nanoseconds for a message.
func Duration(ns float64) string {
	const day = float64(24 * time.Hour)
	switch {
	case ns >= 730*day:
		return fmt.Sprintf("%.0f years", ns/day/365)
	case ns >= 2*day:
		return fmt.Sprintf("%.0f days", ns/day)
	case ns >= float64(time.Second):
		ns = math.Round(ns/1e8) * 1e8
	}
	s := time.Duration(ns).String()
	if strings.HasSuffix(s, "m0s") {
		s = strings.TrimSuffix(s, "0s")
	}
	return strings.Replace(s, "h0m", "h", 1)
}
