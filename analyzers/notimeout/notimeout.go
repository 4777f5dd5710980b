// Package notimeout reports remote calls that can wait forever.
package notimeout

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the check, for drivers that see the whole program.
var Rule = rule.New("notimeout", check)

func check(paths []*callpath.Path, report func(finding.Finding)) {
	makers := makers{boundedMakers(paths), senders(paths)}
	causes := rule.Causes{}
	var atCalls []finding.Finding
	placed := map[any]bool{} // the calls, and the chains of calls, that have a proven finding at their client
	for _, p := range paths {
		if p.Stream || p.Unsure != "" || p.Context.Root == callpath.UnknownRoot {
			continue
		}
		// A deadline that fails to reach the call is lostdeadline's.
		doubt, bounded := weakBound(p)
		if bounded || rule.LosesContext(p) && p.Context.Dropped.Deadline {
			continue
		}
		f := finding.Finding{Pos: p.Site, Strict: doubt.Text != "", Paths: []*callpath.Path{p}, Related: []ir.Pos{p.Site, rule.Sender(p).Pos}}
		mesh := finding.Step{Pos: p.MeshRoute, Text: "its mesh route sets no timeout either"}
		f.Steps = []finding.Step{{}, contextStep(p), rule.CallStep(p), mesh, doubt}
		if !hasOwnClient(p) {
			atCalls = append(atCalls, f)
			continue
		}
		makers.blame(&f, p)
		alike := []any{p.Client.Pos, fmt.Sprint(f.Pos.File, p.Stack)} // either of two clients that fill one variable
		if f.Pos == p.Client.Pos {
			alike = append(alike, builder(p.Client.Func), transport(p.Client.Transport))
		}
		use, _ := hiddenClient(p)
		if use != "" && !p.Stack[len(p.Stack)-1].Own && !strings.HasPrefix(p.Client.Type, "net/http:") {
			alike = append(alike, use) // the object is not the client itself, but holds one that the library chose
		} else if use != "" {
			alike = append(alike, [2]any{use, filepath.Dir(f.Pos.File)}) // an SDK's services, which share their settings
		}
		causes.Note(&f, alike...)
		causes.Offer(&f, unplaced(use)) // where its client was lost from sight, it is most likely this one
		if !f.Strict {
			placed[p.Site], placed[fmt.Sprint(p.Stack)] = true, true
		}
		report(f)
	}
	for _, f := range atCalls {
		// A caller that chooses the default client is a cause of its own.
		if p := f.Paths[0]; !placed[p.Site] || p.Client.TakenIn != "" && !placed[fmt.Sprint(p.Stack)] {
			blameCall(&f, p, causes)
			report(f)
		}
	}
}

// hasOwnClient reports whether the user's code builds the client of a call, and can give it a timeout.
func hasOwnClient(p *callpath.Path) bool {
	_, hidden := hiddenClient(p)
	return !hidden && p.Client.Pos.IsValid() && (p.Client.Pos != p.Site || p.Protocol == callpath.HTTP) &&
		p.Protocol != callpath.SQL && p.Protocol != callpath.Dial && p.Protocol != callpath.GRPC
}

// makers holds the lines that lead to a client that has a timeout, and to a remote call.
type makers struct{ bounded, sends map[ir.Pos]bool }

// blame puts a finding where its client is built.
func (m makers) blame(f *finding.Finding, p *callpath.Path) {
	f.Pos = p.Client.Pos
	f.Message = "this client has no timeout, so a server that stalls holds " + rule.CallName(p) + " forever"
	f.Advice = "set a timeout on the client, or give each call a context with a deadline"
	if p.Context.Discarded {
		f.Advice = "set a timeout on the client"
	}
	f.Steps[0] = finding.Step{Pos: f.Pos, Text: "the client is built here, and has no timeout"}
	// A constructor that gives others a timeout is not the line to change.
	switch i := slices.IndexFunc(p.Client.Trail, func(at ir.Pos) bool { return !m.bounded[at] }); {
	case i == 0 || len(p.Client.Trail) == 0:
	case i < 0 || m.sends[p.Client.Trail[i]] || p.Client.Cached:
		f.Strict = true // the zero comes from somewhere that we cannot name, or another user of the client sets it
	default:
		f.Pos, f.Steps[0].Text = p.Client.Trail[i], "the client is built here, with a timeout of zero"
	}
}

// blameCall leaves a finding at its call.
func blameCall(f *finding.Finding, p *callpath.Path, causes rule.Causes) {
	f.Message = rule.CallName(p) + " has no timeout, so a server that stalls holds its caller forever"
	f.Advice = "give the call a context with a deadline, or use a client that has a timeout"
	use, hidden := hiddenClient(p)
	switch {
	case p.Protocol == callpath.GRPC && p.Client.Pos.IsValid() && !hidden:
		f.Pos = rule.Sender(p).Pos
		f.Steps[0] = finding.Step{Pos: p.Client.Pos, Text: "the connection is made here, and adds no deadline"}
		causes.Note(f, p.Client.Pos)
	case p.Protocol == callpath.SSH && strings.HasPrefix(p.Callee, "golang.org/x/crypto/"):
		f.Advice = "ClientConfig.Timeout ends only the dial: set a deadline on the connection, and give it to ssh.NewClientConn"
	case hidden:
		f.Steps[0] = finding.Step{Pos: p.Site, Text: "the library sends it on a client that has no timeout"}
		if p.Context.Implicit {
			f.Advice = "give the library a client that has a timeout, or use a form of the call that takes a context with a deadline"
		}
		causes.Note(f, unplaced(use))
		return
	case p.Protocol == callpath.HTTP:
		f.Steps[0] = finding.Step{Pos: p.Site, Text: "the default client sets no timeout"}
	case p.Protocol == callpath.SMTP:
		f.Advice = "dial with a timeout, set a deadline on the connection, and give it to smtp.NewClient"
	case p.Context.Implicit && (strings.HasPrefix(p.Callee, "net:") || strings.HasPrefix(p.Callee, "crypto/tls:")):
		f.Advice = "dial with a net.Dialer that has a Timeout, and set a deadline on the connection before reading"
	}
	if !p.Client.Pos.IsValid() {
		chooser, _, _ := strings.Cut(cmp.Or(p.Client.TakenIn, p.Func), "$") // of the default client
		causes.Note(f, chooser)
	}
}

// The causes that calls can share, besides a client.
type (
	library   string  // the module that they call, if that is not the standard library
	unplaced  library // the same, for a call whose client is out of sight
	transport ir.Pos  // the one that their clients wrap
	builder   string  // the function that builds their clients
)

// hiddenClient reports whether a library sends a call on a client of its own
// choice. All of that use has one cause.
func hiddenClient(p *callpath.Path) (library, bool) {
	path, _ := ir.Split(p.Callee)
	parts := strings.SplitN(path, "/", 4) // a host, an owner and a name, then the library's packages
	at := p.Client.Pos
	inPassing := at.File == p.Site.File && at.Line == p.Site.Line // by the call itself, or as in api.Pods().Get()
	if !strings.Contains(parts[0], ".") || p.Protocol == callpath.SQL || p.Protocol == callpath.Dial {
		return "", false
	}
	return library(strings.Join(parts[:min(len(parts), 3)], "/")), !at.IsValid() || inPassing
}

// boundedMakers returns the lines that lead to a client that has a timeout.
func boundedMakers(paths []*callpath.Path) map[ir.Pos]bool {
	makers := map[ir.Pos]bool{}
	for _, p := range paths {
		set := func(b callpath.Bound) bool {
			return b.Kind == callpath.ClientTimeout && (b.Limit.Known || b.Limit.Chosen || b.Limit.Name != "")
		}
		if p.Unsure == "" && slices.ContainsFunc(p.Bounds, set) {
			for _, at := range p.Client.Trail {
				makers[at] = true
			}
		}
	}
	return makers
}

// senders returns the lines that lead to a remote call.
func senders(paths []*callpath.Path) map[ir.Pos]bool {
	lines := map[ir.Pos]bool{}
	for _, p := range paths {
		for _, f := range p.Stack {
			lines[f.Pos] = true
		}
	}
	return lines
}

// weakBound reports whether a call is surely bounded. If it is not, it returns
// what out of sight could still end it.
func weakBound(p *callpath.Path) (doubt finding.Step, bounded bool) {
	for _, b := range p.Bounds {
		switch {
		case b.Kind == callpath.Abandon:
			doubt = finding.Step{Pos: b.Pos, Text: "a timer frees the caller, but does not cancel the call"}
		case b.Limit.Known && b.Limit.Value <= 0:
			doubt = finding.Step{Pos: b.Pos, Text: "configuration can set a timeout, but the default is none"}
		default:
			return doubt, true
		}
	}
	switch {
	case p.Context.Root == callpath.Inbound:
		doubt = finding.Step{Pos: p.Site, Text: "it ends only if the inbound caller hangs up"}
	case p.Incidental:
		doubt = finding.Step{Pos: p.Site, Text: "a library makes the call for its own ends, and may mean it to last"}
	case p.Protocol == callpath.SQL:
		doubt = finding.Step{Pos: p.Site, Text: "the connection string or the server may still hold a limit"}
	case p.Protocol == callpath.Dial:
		doubt = finding.Step{Pos: p.Site, Text: "the operating system ends a dial only after minutes"}
	}
	return doubt, false
}

func contextStep(p *callpath.Path) finding.Step {
	switch ctx := p.Context; {
	case ctx.Discarded:
		return finding.Step{Pos: ctx.Pos, Text: "the library does not pass this call's context on to the request"}
	case ctx.Implicit && ctx.Root == callpath.Background && slices.ContainsFunc(p.Stack, func(f callpath.Frame) bool { return f.Pos == ctx.Pos }):
		return finding.Step{Pos: ctx.Pos, Text: "no context reaches the request"}
	case ctx.Root == callpath.Detached:
		return finding.Step{Pos: ctx.Pos, Text: "WithoutCancel drops any deadline, and none is added after it"}
	case ctx.Root == callpath.Inbound:
		return finding.Step{Pos: p.Entry.Pos, Text: "the context is the inbound request's, and no deadline is added"}
	default:
		return finding.Step{Pos: ctx.Pos, Text: "the context begins here, and no deadline is added on the way"}
	}
}
