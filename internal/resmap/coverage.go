package resmap

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
)

// Coverage tells how much of the program the map is sure of.
type Coverage struct {
	Calls       int      `json:"calls"`
	Decided     int      `json:"decided"`
	Undecided   []Reason `json:"undecided"`
	EntryPoints int      `json:"entryPoints"`
	Unfinished  int      `json:"unfinished"`
}

// Reason is why some calls are not decided.
type Reason struct {
	Text  string `json:"text"`
	Calls []Note `json:"calls"`
}

// doubts returns why a path's timeout or attempts are not decided.
func doubts(p *callpath.Path, row *Row) []string {
	var reasons []string
	add := func(holds bool, reason string) {
		if holds {
			reasons = addNew(reasons, reason)
		}
	}
	add(p.Unsure != "", p.Unsure)
	add(p.Partial, "the budget ran out before all retries were sought")
	if row.Timeout.State == Unknown && p.Unsure == "" {
		add(row.Timeout.File == "", "the context comes from a caller that is out of sight")
		add(row.Timeout.File != "", "the length of the timeout is set at run time")
	}
	for _, r := range layersOf(p) {
		add(count(r, r.Attempts.Value).State == Unknown, "the number of attempts is set at run time")
		add(r.Maybe&callpath.Outage != 0, "a retry depends on a test that could not be followed")
	}
	for _, hop := range p.Hops {
		add(hop.Guess, "the handler that answers a call is a guess")
	}
	return reasons
}

// A tally holds the doubts about each call. A line that sends different
// requests for different callers counts once for each.
type tally map[remoteCall][]string

type remoteCall struct {
	Note
	dependency string
}

func (t tally) add(row *Row, reasons []string) {
	call := remoteCall{row.Call, row.Dependency}
	t[call] = addNew(t[call], reasons...)
}

func (t tally) coverage() Coverage {
	c, calls := Coverage{Calls: len(t), Undecided: []Reason{}}, map[string][]Note{}
	for call, reasons := range t {
		if len(reasons) == 0 {
			c.Decided++
		}
		for _, reason := range reasons {
			calls[reason] = append(calls[reason], call.Note)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(calls)) {
		slices.SortFunc(calls[reason], func(a, b Note) int {
			return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.Text, b.Text))
		})
		c.Undecided = append(c.Undecided, Reason{reason, calls[reason]})
	}
	slices.SortStableFunc(c.Undecided, func(a, b Reason) int { return len(b.Calls) - len(a.Calls) })
	return c
}
