package fix

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
)

// goroutines is how many calls a fan-out may have in flight.
const goroutines = 16

const errgroup = "golang.org/x/sync/errgroup.Group"

// limitFanout limits the goroutines of a loop whose function waits for them all.
func limitFanout(j *job) string {
	loop, start := j.at(j.path.Fanout.Loop), j.at(j.path.Fanout.Go).statement()
	work, _ := enclosing[*ast.CallExpr](j.at(j.path.Fanout.Go))
	launch := work
	if stmt, ok := start.Node.(*ast.GoStmt); ok {
		work = start.to(stmt.Call.Fun)
	} else {
		work = launch.arg(0)
	}
	if j.Strict || !loop.isLoop() || start.loop() != loop || !is[*ast.FuncLit](work) || !loop.statement().canDeclare() || mayBlock(work) {
		return ""
	}
	title := fmt.Sprintf("run at most %d at once", goroutines)
	if group := launch.receiver(); launch.calls(errgroup + ".Go") {
		// Any other user of the group would have to queue too, and might wait for itself.
		others := filter(start.declaration().uses(group.object()), func(use node) bool { return use != group && !use.parent().parent().calls(errgroup+".Wait") })
		if len(others) > 0 || !is[*ast.Ident](group) || !loop.parent().declares(group.object()) || loop.declares(group.object()) {
			return ""
		}
		j.before(loop.statement(), fmt.Sprintf("%s.SetLimit(%d)", group, goroutines))
		return title
	}
	waits := loop.function().has(func(n node) bool {
		return n.calls("sync.WaitGroup.Wait") && n.Pos() > loop.End() && n.function() == loop.function()
	})
	if !waits {
		return ""
	}
	slots := j.fresh(loop, "slots")
	j.before(loop.statement(), fmt.Sprintf("%s := make(chan struct{}, %d)", slots, goroutines))
	j.before(start, slots+" <- struct{}{}")
	j.atStart(work.body(), "defer func() { <-"+slots+" }()")
	return title
}

// mayBlock reports whether a goroutine may wait for the loop that starts it, or for its siblings.
func mayBlock(work node) bool {
	return work.has(func(n node) bool {
		_, channel := n.typ().Underlying().(*types.Chan)
		receive, _ := n.Node.(*ast.UnaryExpr)
		return channel || receive != nil && receive.Op == token.ARROW || n.calls("sync.WaitGroup.Wait", "sync.Cond.Wait")
	})
}
