package services

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// TestRoutesAsNetHTTP compares the choice of route with that of a real mux.
func TestRoutesAsNetHTTP(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	for range 2000 {
		mux := http.NewServeMux()
		var patterns []string
		for range 6 {
			pattern := pick("", "GET ", "POST ") + pick("", "/a", "/b", "/{x}") + pick("/", "/a", "/b", "/{y}", "/{y...}", "/{$}")
			func() {
				defer func() { _ = recover() }() // the mux refuses patterns that conflict
				mux.Handle(pattern, http.NewServeMux())
				patterns = append(patterns, pattern)
			}()
		}
		method, path := pick("GET", "HEAD", "POST"), pick("", "/a", "/b", "/c")+pick("/", "/a", "/b", "/c", "/a/b")
		handler, want := mux.Handler(httptest.NewRequest(method, path, nil))
		if _, ours := handler.(*http.ServeMux); !ours && want != "" {
			continue // a redirect
		}
		if got, _ := bestRoute(patterns, method, path); got != want {
			t.Fatalf("%s %s among %q: got %q, want %q", method, path, patterns, got, want)
		}
	}
}

func TestRoutesWithUnknownParts(t *testing.T) {
	patterns := []string{"/", "GET /items/:id", "GET /items/new", "/files/*name", "/users/{id:[0-9]+}/cart"}
	for path, want := range map[string]string{
		"/items/{id}": "GET /items/:id", "/files/{}/x": "/files/*name", "/users/{}/cart": "/users/{id:[0-9]+}/cart",
		"": "/", "/{path}": "", "{path}": "",
	} {
		if got, _ := bestRoute(patterns, "GET", path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

// Services that all call each other have more ways between them than can be listed.
func TestDenseCycles(t *testing.T) {
	const n = 10
	var paths []*callpath.Path
	var handlers []callpath.Entry
	for from := range n {
		entry := callpath.Entry{
			Program: fmt.Sprint("s", from), Route: fmt.Sprintf("/s%d/Do", from), GRPC: true,
			Answers: map[callpath.Outcome]callpath.Outcome{callpath.Status503: callpath.Status503},
		}
		handlers = append(handlers, entry)
		for to := range n {
			paths = append(paths, &callpath.Path{
				Entry: entry, Call: callpath.Call{Protocol: callpath.GRPC, Method: fmt.Sprintf("/s%d/Do", to), Site: ir.Pos{Line: to}},
				Retries: []*callpath.Retry{{On: 1 << callpath.Status503, Counts: map[callpath.Outcome]int{callpath.Status503: 2}}},
			})
		}
	}
	chains := Chains(paths, handlers, nil)
	if len(chains) == 0 || len(chains) > len(paths)*len(paths) {
		t.Fatalf("%d chains from %d paths", len(chains), len(paths))
	}
	for _, p := range chains {
		seen := map[string]bool{p.Entry.Route: true}
		for _, hop := range p.Hops {
			seen[hop.Handler.Route] = true
		}
		if _, _, requests, _ := p.Stacked(); len(seen) != len(p.Hops)+1 || requests != 1<<len(seen) {
			t.Fatalf("%d hops through %d handlers send %d requests", len(p.Hops), len(seen), requests)
		}
		if cycle := strings.Contains(p.Unsure, "cycle"); cycle != seen[p.Method] {
			t.Fatalf("the call to %s after %v is marked as a cycle: %v", p.Method, seen, cycle)
		}
	}
}
