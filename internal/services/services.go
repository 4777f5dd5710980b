// Package services follows calls into the handlers of other programs in the
// same module or workspace, so that retries are counted across processes.
package services

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/mesh"
)

// mostHops is how many services a call is followed through.
const mostHops = 8

// Hosts gives the main package that serves each host.
type Hosts map[string]string

// program returns the main package behind a call, or "".
func (h Hosts) program(c *callpath.Call) string {
	host, port := mesh.SplitHost(c.Host())
	if scheme, _, ok := strings.Cut(c.Target, "://"); ok && port == "" {
		port = map[string]string{"http": "80", "https": "443"}[scheme]
	}
	program, best := "", 0
	for _, address := range slices.Sorted(maps.Keys(h)) {
		name, only := mesh.SplitHost(address)
		if only != "" && only != port || !mesh.SameService(name, host) {
			continue
		}
		rank := 1 + len(only)
		if name == host {
			rank += len(address)
		}
		if rank > best {
			program, best = h[address], rank
		}
	}
	return program
}

// A handler is all that one program runs for one route.
type handler struct {
	service, route string
}

func handlerOf(e callpath.Entry) handler { return handler{e.Service(), e.Route} }

// A caller is a path whose call reaches a handler.
type caller struct {
	path  *callpath.Path
	guess bool
}

// A chain is a path through one or more services.
type chain struct {
	*callpath.Path
	first, last *callpath.Path // the paths that it starts and ends with
	weight      float64
}

// Chains returns a path for each way in which a call continues through the
// handlers to another call, the worst first. Between one first and one last
// call only the worst way is kept, and none enters a handler twice.
func Chains(paths []*callpath.Path, handlers []callpath.Entry, hosts Hosts) []*callpath.Path {
	if len(hosts) == 0 && !slices.ContainsFunc(handlers, func(e callpath.Entry) bool { return e.GRPC }) {
		return nil
	}
	paths = distinct(paths)
	callers := findCallers(paths, handlers, hosts)
	var all, latest []*chain
	weights := map[*callpath.Path]float64{}
	for _, p := range paths {
		_, _, weights[p] = p.Worst()
		latest = append(latest, &chain{p, p, p, weights[p]})
	}
	worst := map[[2]*callpath.Path]*chain{}
	isKept := func(c *chain) bool { return worst[[2]*callpath.Path{c.first, c.last}] == c }
	for range mostHops {
		var longer []*chain
		for _, tail := range latest {
			for _, c := range callers[handlerOf(tail.Entry)] {
				ends := [2]*callpath.Path{c.path, tail.last}
				old := worst[ends]
				if old != nil && old.weight >= weights[c.path]*tail.weight || passes(tail.Path, handlerOf(c.path.Entry)) {
					continue
				}
				if joined := splice(c, tail); old == nil || joined.weight > old.weight {
					worst[ends], longer = joined, append(longer, joined)
				}
			}
		}
		latest = slices.DeleteFunc(longer, func(c *chain) bool { return !isKept(c) })
		all = append(all, latest...)
	}
	slices.SortStableFunc(all, func(a, b *chain) int { return cmp.Compare(b.weight, a.weight) })

	reaches := map[*callpath.Path][]handler{}
	for h, list := range callers {
		for _, c := range list {
			reaches[c.path] = append(reaches[c.path], h)
		}
	}
	var chains []*callpath.Path
	for _, c := range all {
		if slices.ContainsFunc(reaches[c.last], func(h handler) bool { return passes(c.Path, h) }) {
			c.Unsure = "the services call each other in a cycle, which is counted once"
		}
		if isKept(c) {
			chains = append(chains, c.Path)
		}
	}
	return chains
}

// distinct keeps one of the paths that differ only in their stacks.
func distinct(paths []*callpath.Path) []*callpath.Path {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(paths), func(p *callpath.Path) bool {
		key := fmt.Sprint(p.Entry, p.Site, p.Method, p.Target, p.Bounds, p.Unsure)
		for _, r := range p.Retries {
			key += fmt.Sprint(r.Pos, r.Use, r.On, r.Counts)
		}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func findCallers(paths []*callpath.Path, handlers []callpath.Entry, hosts Hosts) map[handler][]caller {
	methods, routes := map[string][]handler{}, map[string][]string{}
	for _, e := range handlers {
		if h := handlerOf(e); !e.GRPC {
			routes[e.Program] = append(routes[e.Program], e.Route)
		} else if !slices.Contains(methods[e.Route], h) {
			methods[e.Route] = append(methods[e.Route], h)
		}
	}
	callers := map[handler][]caller{}
	for _, p := range paths {
		switch program := hosts.program(&p.Call); {
		case p.Protocol == callpath.GRPC:
			servers := slices.DeleteFunc(slices.Clone(methods[p.Method]), func(h handler) bool { return program != "" && h.service != program })
			for _, h := range servers {
				callers[h] = append(callers[h], caller{p, len(servers) > 1})
			}
		case p.Protocol == callpath.HTTP && program != "":
			if route, ok := bestRoute(routes[program], p.Method, p.URLPath()); ok {
				h := handler{program, route}
				subtree := strings.HasSuffix(route, "/") && !strings.HasSuffix(route, cmp.Or(p.URLPath(), "/"))
				callers[h] = append(callers[h], caller{p, subtree && makesSeveralCalls(h, paths)})
			}
		}
	}
	return callers
}

// makesSeveralCalls reports whether the handler of a subtree has calls to
// choose between, as one does that reads the URL itself.
func makesSeveralCalls(h handler, paths []*callpath.Path) bool {
	calls := map[string]bool{}
	for _, p := range paths {
		if handlerOf(p.Entry) == h {
			calls[p.Site.String()+p.Target] = true
		}
	}
	return len(calls) > 1
}

func passes(p *callpath.Path, h handler) bool {
	return handlerOf(p.Entry) == h || slices.ContainsFunc(p.Hops, func(hop callpath.Hop) bool { return handlerOf(hop.Handler) == h })
}

// splice continues a caller's path with one that starts in its handler.
func splice(c caller, tail *chain) *chain {
	p := c.path.Behind(tail.Retries, tail.Bounds, tail.Entry.Answers)
	for i, r := range p.Retries {
		placed := *r
		placed.Service = cmp.Or(r.Service, tail.Entry.Service())
		if i >= len(tail.Retries) {
			placed.Service = p.Entry.Service()
		}
		p.Retries[i] = &placed
	}
	hop := callpath.Hop{Call: p.Call, Handler: tail.Entry, Within: len(tail.Retries), Guess: c.guess}
	p.Hops = append([]callpath.Hop{hop}, tail.Hops...)
	p.Call, p.Context, p.MeshRoute = tail.Call, tail.Context, tail.MeshRoute
	p.Stack, p.Breakers = slices.Concat(p.Stack, tail.Stack), slices.Concat(tail.Breakers, p.Breakers)
	p.Fanout, p.Unsure = cmp.Or(tail.Fanout, p.Fanout), cmp.Or(tail.Unsure, p.Unsure)
	_, _, weight := p.Worst()
	return &chain{p, c.path, tail.last, weight}
}
