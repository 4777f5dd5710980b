// Package mesh reads the configuration of Istio and Envoy, and adds the retries
// and timeouts of their routes to call paths.
package mesh

import (
	"cmp"
	"math"
	"strings"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// Mesh is what a folder of manifests does to calls.
type Mesh struct {
	// Digest changes when a manifest does.
	Digest string

	tables []table
	istio  istio
}

// A table holds the routes for some hosts: a VirtualService, or a virtual host.
type table struct {
	rank   func(request) int // how closely it names the request's host; 0 if it does not
	routes []route
}

// A route is taken by the requests that it is the first to match.
type route struct {
	pos     ir.Pos
	hidden  bool // it delegates to routes that no manifest has
	match   matcher
	timeout limit   // of all attempts together
	retry   *policy // or nil
}

// A limit is a timeout. Zero is none.
type limit struct {
	time.Duration
	pos    ir.Pos
	chosen bool
}

// A policy says how a proxy retries.
type policy struct {
	name         string
	pos          ir.Pos
	retries      int
	chosen       bool
	on           []string // Envoy's conditions, and status codes
	only         matcher  // the requests that are retried; nil for all
	perTry       limit
	base, capped time.Duration // of the wait; zero for Envoy's default
}

// Apply returns the paths with the proxies' layers in them. Where several
// tables name a host equally well, as those of two clusters do, a path has a
// copy for each.
func (m *Mesh) Apply(paths []*callpath.Path) []*callpath.Path {
	var all []*callpath.Path
	for _, p := range paths {
		var tables []table
		r, visible := requestOf(p)
		if visible {
			tables = m.tablesFor(r)
		}
		if tables == nil {
			all = append(all, p)
		}
		for _, t := range tables {
			all = append(all, t.apply(p, r))
		}
	}
	return all
}

func (m *Mesh) tablesFor(r request) (closest []table) {
	best := 1
	for _, t := range m.tables {
		switch rank := t.rank(r); {
		case rank > best:
			best, closest = rank, []table{t}
		case rank == best:
			closest = append(closest, t)
		}
	}
	if closest == nil {
		return m.istio.defaultTable(r)
	}
	return closest
}

// apply takes the first route that surely matches. Earlier routes that depend
// on what the code does not show, such as a header, are its rivals.
func (t table) apply(p *callpath.Path, r request) *callpath.Path {
	var rivals []route
	for _, route := range t.routes {
		verdict := route.match(r)
		if verdict != no {
			rivals = append(rivals, route)
		}
		if verdict == yes {
			break
		}
	}
	if rivals == nil {
		return p
	}
	taken := rivals[len(rivals)-1]
	layer, differ := taken.layer(p, r), false
	for _, rival := range rivals {
		other := rival.layer(p, r)
		differ = differ || rival.hidden || other.On != layer.On || other.Attempts != layer.Attempts || rival.longest() != taken.longest()
		layer.On, layer.Maybe = layer.On&other.On, layer.Maybe|layer.On&^other.On
	}

	var layers []*callpath.Retry
	var bounds []callpath.Bound
	if layer.On|layer.Maybe != 0 {
		layers = append(layers, layer)
	}
	if taken.retry != nil && taken.retry.perTry.Duration > 0 {
		bounds = append(bounds, taken.retry.perTry.bound(0))
	}
	if taken.timeout.Duration > 0 {
		bounds = append(bounds, taken.timeout.bound(len(layers)))
	}
	q := p.Behind(layers, bounds, taken.answers(p, layer))
	if q.MeshRoute = taken.pos; differ {
		q.Unsure = cmp.Or(q.Unsure, "the mesh route cannot be told from the code and the manifests")
	}
	return q
}

func (l limit) bound(within int) callpath.Bound {
	return callpath.Bound{Kind: callpath.MeshTimeout, Pos: l.pos, Within: within, Limit: callpath.Number{Known: true, Value: float64(l.Duration), Chosen: l.chosen}}
}

// longest returns how long the route lets one attempt take.
func (ro route) longest() float64 {
	longest := ro.timeout.orForever()
	if ro.retry != nil {
		longest = min(longest, ro.retry.perTry.orForever())
	}
	return longest
}

func (l limit) orForever() float64 { return cmp.Or(float64(l.Duration), math.Inf(1)) }

// patience returns how long the caller waits for one reply.
func patience(p *callpath.Path) float64 {
	least := math.Inf(1)
	for _, b := range p.Bounds {
		if b.Limit.Known && b.Limit.Value > 0 && b.Kind != callpath.Abandon {
			least = min(least, b.Limit.Value)
		}
	}
	return least
}

// answers gives what the caller sees: a proxy turns a failed connection into a
// 503, and its own timeout into a 504.
func (ro route) answers(p *callpath.Path, layer *callpath.Retry) map[callpath.Outcome]callpath.Outcome {
	answers := map[callpath.Outcome]callpath.Outcome{}
	for _, o := range callpath.Outage.List() {
		answers[o] = o
	}
	answers[callpath.Refused], answers[callpath.Reset] = callpath.Status503, callpath.Status503
	if min(ro.timeout.orForever(), ro.longest()*float64(max(layer.Counts[callpath.Timeout], 1))) < patience(p) {
		answers[callpath.Timeout] = callpath.Status503
	}
	return answers
}

// layer describes the route's retries of one call. It may retry nothing.
func (ro route) layer(p *callpath.Path, r request) *callpath.Retry {
	pol := ro.retry
	if pol == nil || pol.retries == 0 {
		return &callpath.Retry{}
	}
	layer := &callpath.Retry{
		Pos: pol.pos, Setup: pol.pos, Func: p.Func, Call: p.Site, Use: p.Site, Library: pol.name, Mesh: true,
		Attempts: callpath.Number{Known: true, Value: float64(pol.retries + 1), Chosen: pol.chosen},
		Ends:     callpath.ByCount | callpath.ByCancel, Counts: map[callpath.Outcome]int{}, Wait: pol.wait(),
	}
	on := pol.outcomes(r.grpc)
	for _, o := range on.List() {
		layer.Counts[o] = pol.retries + 1
	}
	if on.Has(callpath.Timeout) { // slow attempts may not all fit
		fit := math.Ceil(min(ro.timeout.orForever(), patience(p)) / float64(pol.perTry.Duration))
		layer.Counts[callpath.Timeout] = int(min(fit, layer.Attempts.Value))
	}
	switch {
	case pol.only == nil || pol.only(r) == yes:
		layer.On = on
	case pol.only(r) == maybe:
		layer.Maybe = on
	}
	return layer
}

// wait is Envoy's: fully random, below a ceiling that doubles up to a cap.
func (pol *policy) wait() callpath.Wait {
	base := float64(cmp.Or(pol.base, 25*time.Millisecond))
	capped := cmp.Or(float64(pol.capped), 10*base)
	w := callpath.Wait{Pos: pol.pos, Random: true, Grows: true, Cancelable: true}
	w.First.Known, w.Max.Known, w.Total.Known = true, true, true
	for range pol.retries {
		w.Max.Value = min(2*w.Max.Value+base, capped)
		w.Total.Value += w.Max.Value
	}
	return w
}

const noReply callpath.Outcomes = 1<<callpath.Refused | 1<<callpath.Reset | 1<<callpath.Timeout

// What Envoy's retry conditions cover. A gRPC failure comes in a 200 reply, so
// the conditions on HTTP statuses do not see it.
var (
	onConnection = map[string]callpath.Outcomes{
		"5xx": noReply, "gateway-error": noReply, "reset": noReply,
		"connect-failure": 1 << callpath.Refused, "reset-before-request": 1 << callpath.Refused,
	}
	onStatus = map[string]callpath.Outcomes{
		"5xx": callpath.ServerError, "gateway-error": 1 << callpath.Status503,
		"429": 1 << callpath.Status429, "500": 1 << callpath.Status500,
		"502": 1 << callpath.Status503, "503": 1 << callpath.Status503, "504": 1 << callpath.Status503,
	}
	onCode = map[string]callpath.Outcomes{
		"unavailable": 1 << callpath.Status503, "internal": 1 << callpath.Status500, "resource-exhausted": 1 << callpath.Status429,
	}
)

func (pol *policy) outcomes(grpc bool) (on callpath.Outcomes) {
	onReply := onStatus
	if grpc {
		onReply = onCode
	}
	for _, condition := range pol.on {
		on |= onConnection[condition] | onReply[condition]
	}
	if pol.perTry.Duration == 0 { // the route's own timeout is never retried
		on &^= 1 << callpath.Timeout
	}
	return on
}

func conditions(list string) []string {
	return strings.Fields(strings.ReplaceAll(list, ",", " "))
}
