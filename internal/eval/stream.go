package eval

import (
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// looksLikeStream reports whether a call seems meant to stay open, by what it asks for or by the names around it.
func (e *evaluator) looksLikeStream(op *operation, target string, own *frame) bool {
	if catalog.StreamTarget(target) {
		return true
	}
	for _, f := range e.entries(op.spec.field("Header")).fields {
		if catalog.StreamHeader(f.name[1:], element(f.val, 0).template()) {
			return true
		}
	}
	named, owned, loops, serves := "", 0, false, false
	for f := e.top; f != nil && owned < 2; f = f.parent {
		if args, _, _ := strings.Cut(f.site.Sig, ir.SigSplit); catalog.ConsumerFunc(f.site.Name) && len(args) > 2 &&
			(ir.Kind(args[len(args)-1]) == ir.Function || ir.Kind(args[len(args)-1]) == ir.Interface && f.fn.own) {
			return true // it hands each message to the handler that it is given
		}
		name := f.fn.local
		switch {
		case f.shaped:
			name = f.parent.site.Name
		case f.fn.pkg.model: // it says for itself what stays open
			continue
		}
		if catalog.StreamFunc(name) {
			named = name
		}
		if f.fn.own {
			owned, loops = owned+1, loops || f.lap(f.site.block) != nil && !f.site.inItemLoop()
			serves = serves || f.fn.takesResponseWriter()
		}
	}
	if named == "" {
		return false
	}
	// A long poll reads its reply whole, as any request does.
	polls := catalog.LongPollFunc(named) || loops && catalog.SubscribeFunc(named)
	return polls || serves && catalog.ProxyFunc(named) || !strings.HasPrefix(own.site.Name, "net/http:") || !own.finishesReply()
}

// finishesReply reports whether the response that a frame's call gives is at most
// read to its end at once. It is not copied, scanned or passed on as it arrives.
func (f *frame) finishesReply() bool {
	held := []ir.Reg{f.site.Dst}
	holds := func(r ir.Reg) bool { return r >= 0 && slices.Contains(held, r) }
	for _, block := range f.fn.code.Blocks {
		for i := range block.Instrs {
			in := &block.Instrs[i]
			switch {
			case !slices.ContainsFunc(in.Args, holds):
			case in.Kind == ir.Error && in.Op == ir.Extract, in.Op == ir.Load && in.Name != "Body" && in.Name != "", in.Op == ir.Binary:
			case in.Op == ir.CallMethod && in.Name == "Close", in.Name == "io:ReadAll", in.Name == "io/ioutil:ReadAll":
			case in.Name == "encoding/json:Decoder.Decode" && block.Loop == f.fn.code.Blocks[f.site.block].Loop:
			case in.Op == ir.Extract, in.Op == ir.Load, in.Op == ir.NotNil, in.Op == ir.Box, in.Name == "encoding/json:NewDecoder", in.Name == "io:LimitReader":
				held = append(held, in.Dst)
			case in.Op == ir.Return && f.parent != nil && f.parent.fn.own && f.parent.finishesReply():
			default:
				return false
			}
		}
		if slices.ContainsFunc(block.Succs, func(edge ir.Edge) bool { return slices.ContainsFunc(edge.Args, holds) }) {
			return false
		}
	}
	return true
}
