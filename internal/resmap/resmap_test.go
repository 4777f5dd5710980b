package resmap

import (
	"strings"
	"testing"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

func known[T int | time.Duration](v T) callpath.Number {
	return callpath.Number{Known: true, Value: float64(v)}
}

// layer retries some failures n times in all, with a second between attempts.
func layer(n int, on callpath.Outcomes) *callpath.Retry {
	r := &callpath.Retry{On: on, Counts: map[callpath.Outcome]int{}, Wait: callpath.Wait{Random: true}}
	if n > 0 {
		r.Attempts, r.Ends, r.Wait.Total = known(n), callpath.ByCount, known(time.Duration(n-1)*time.Second)
	}
	for _, o := range on.List() {
		r.Counts[o] = n
	}
	return r
}

func TestFacts(t *testing.T) {
	type layers = []*callpath.Retry
	type bounds = []callpath.Bound
	const all = callpath.Outage
	each := callpath.Bound{Kind: callpath.ClientTimeout, Limit: known(2 * time.Second)}
	overall := func(d time.Duration, within int) callpath.Bound {
		return callpath.Bound{Limit: known(d), Within: within}
	}
	for _, c := range []struct {
		retries layers
		bounds  bounds
		want    string // timeout, attempts and worst time
	}{
		{nil, nil, "none | 1 | forever"},
		{layers{layer(3, all)}, bounds{each}, "2s (client) | 3 | 8s"},
		{layers{layer(3, all), layer(2, all)}, bounds{each}, "2s (client) | 2 x 3 = 6 | 17s"},
		{layers{layer(3, all), layer(2, all)}, bounds{each, overall(5*time.Second, 1)}, "2s (client) | 2 x 3 = 6 | 11s"},
		{layers{layer(3, all), layer(2, all)}, bounds{overall(5*time.Second, 2)}, "5s (context) | 2 x 3 = 6 | 5s"},
		{layers{layer(3, all), layer(0, all)}, bounds{each}, "2s (client) | unlimited x 3 | forever"},
		{layers{layer(0, all)}, bounds{each, overall(time.Minute, 1)}, "2s (client) | unlimited | 1m"},
		// Layers that retry different failures do not multiply.
		{layers{layer(2, 1<<callpath.Refused), layer(2, 1<<callpath.Refused), layer(9, callpath.ServerError)}, nil, "none | 9 | forever"},
		{layers{layer(2, 1<<callpath.Status401)}, bounds{each}, "2s (client) | 1 | 2s"},
		{nil, bounds{{Limit: callpath.Number{Configured: true, Name: "Config.Wait"}}}, "Config.Wait (context) | 1 | ?"},
		{nil, bounds{{Limit: callpath.Number{Known: true, Configured: true, Name: "-wait"}}}, "-wait=none (context) | 1 | forever"},
	} {
		p := &callpath.Path{Context: callpath.Context{Root: callpath.Background}, Retries: c.retries, Bounds: c.bounds}
		row := New(Input{Paths: []*callpath.Path{p}}).Paths[0]
		if got := row.Timeout.Text + " | " + row.Attempts.Text + " | " + row.Time.Text; got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	p := &callpath.Path{Call: callpath.Call{
		Protocol: callpath.HTTP, Method: "GET", Target: "http://a\x1b[2J/b\tc\nd", Site: ir.Pos{File: "/x\x1b.go", Line: 1},
	}}
	var b strings.Builder
	if err := writeText(&b, New(Input{Dir: "/", Paths: []*callpath.Path{p}})); err != nil {
		t.Fatal(err)
	}
	if text := b.String(); strings.Contains(text, "\x1b[2J") || strings.Contains(text, "\x1b.go") || strings.Contains(text, "c\nd") {
		t.Errorf("control characters reach the terminal: %q", text)
	}
}
