//go:build go1.25

package breaker_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/reslint/reslint/runtime/breaker"
)

func keys(g *breaker.Group) string {
	var names []string
	for _, s := range g.Snapshots() {
		names = append(names, s.Name)
	}
	return strings.Join(names, " ")
}

func TestGroupMakesOneBreakerPerKey(t *testing.T) {
	g := breaker.NewGroup()
	got := make([]*breaker.Breaker, 64)
	var wg sync.WaitGroup
	for i := range got {
		wg.Go(func() { got[i] = g.Get(fmt.Sprint(i % 2)) })
	}
	wg.Wait()
	for i, b := range got {
		want(t, "breaker", b, got[i%2])
	}
	got[0].Trip()
	ok := func(context.Context) error { return nil }
	want(t, "tripped key", g.Do(t.Context(), "0", ok), breaker.ErrOpen)
	want(t, "other key", g.Do(t.Context(), "1", ok), nil)
}

func TestGroupEvictsIdleClosedBreakersFirst(t *testing.T) {
	g := breaker.NewGroup(breaker.MaxKeys(4), breaker.MinCalls(1))
	g.Get("held").Trip()
	feed(g.Get("open"), 1, errDown)
	for _, key := range []string{"busy", "idle", "busy", "new"} {
		g.Get(key)
	}
	want(t, "keys", keys(g), "new busy open held")
	feed(g.Get("busy"), 1, errDown)
	feed(g.Get("new"), 1, errDown)
	for i := range 100 {
		g.Get(fmt.Sprint(i))
	}
	want(t, "keys", keys(g), "99 new busy held")
}
