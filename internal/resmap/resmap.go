// Package resmap answers "what happens when this dependency goes down?": it
// sums up each call path, and writes the result as a table, JSON or a web page.
package resmap

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/report"
	"github.com/reslint/reslint/internal/rule"
)

// Formats holds the writers by name.
var Formats = map[string]func(io.Writer, *Map) error{"text": writeText, "json": writeJSON, "html": writeHTML}

// version changes when a JSON field is removed or changes its meaning.
const version = 1

// Input is what a map is made from.
type Input struct {
	Dir      string // paths are written from here
	Paths    []*callpath.Path
	Findings []finding.Finding // with their Paths
	Errors   []report.Error
	Roots    int
	Spent    int
}

// Map is the JSON document, which docs/map.md describes. The other formats
// show the same values.
type Map struct {
	Version  int       `json:"version"`
	Paths    []*Row    `json:"paths"` // the worst first
	Findings []Finding `json:"findings"`
	Coverage Coverage  `json:"coverage"`
	Errors   []Note    `json:"errors"`

	dir   string
	cited map[ir.Pos]bool
}

// Note is a text about a place.
type Note struct {
	Text string `json:"text"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// Row stands for the call paths that say the same.
type Row struct {
	Dependency string `json:"dependency"`
	Protocol   string `json:"protocol"`
	Method     string `json:"method,omitempty"`
	Target     string `json:"target,omitempty"`
	Entry      Note   `json:"entry"`
	Call       Note   `json:"call"`
	Also       []Note `json:"also"` // other places that make the same call

	Timeout     Fact `json:"timeout"`
	Attempts    Fact `json:"attempts"`
	Time        Fact `json:"time"`
	Jitter      Fact `json:"jitter"`
	Idempotency Fact `json:"idempotency"`
	Breaker     Fact `json:"breaker"`
	Concurrency Fact `json:"concurrency"`

	Retries   []Layer  `json:"retries"` // outermost first
	Hops      []Note   `json:"hops"`
	Undecided []string `json:"undecided"`
	Stack     []Note   `json:"stack"`    // of the first path
	Findings  []int    `json:"findings"` // in Map.Findings

	site   ir.Pos
	weight float64
}

// Layer is a retry layer.
type Layer struct {
	Note
	Name     string `json:"name"`
	Service  string `json:"service,omitempty"`
	Mesh     bool   `json:"mesh"`
	Attempts Fact   `json:"attempts"`
	Jitter   Fact   `json:"jitter"`
	Stacks   bool   `json:"stacks"` // it is a factor of the row's attempts
}

// Finding is a fault that some rows show.
type Finding struct {
	Note
	Rule   string `json:"rule"`
	Strict bool   `json:"strict"`
	Steps  []Note `json:"steps"`
	Advice string `json:"advice"`
}

// New makes the map.
func New(in Input) *Map {
	m := &Map{Version: version, Paths: []*Row{}, Findings: []Finding{}, Errors: []Note{}, dir: in.Dir, cited: map[ir.Pos]bool{}}
	byGist, byPath, tally := map[string]*Row{}, map[*callpath.Path]*Row{}, tally{}
	for _, p := range in.Paths {
		row := m.row(p)
		reasons, call, gist := doubts(p, row), row.Call, row.gist()
		tally.add(row, reasons)
		if same := byGist[gist]; same != nil {
			row = same
		} else {
			byGist[gist], m.Paths = row, append(m.Paths, row)
			row.Stack = m.stack(p)
		}
		if call != row.Call {
			row.Also = addNew(row.Also, call)
		}
		row.Undecided, byPath[p] = addNew(row.Undecided, reasons...), row
	}
	for _, f := range in.Findings {
		m.addFinding(f, byPath)
	}
	slices.SortStableFunc(m.Paths, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(b.Time.rank(), a.Time.rank()), len(b.Findings)-len(a.Findings),
			strings.Compare(a.Dependency, b.Dependency), a.site.Compare(b.site), strings.Compare(a.Entry.Text, b.Entry.Text))
	})
	for _, e := range in.Errors {
		m.Errors = append(m.Errors, m.note(e.Pos, e.Message))
	}
	m.Coverage = tally.coverage()
	m.Coverage.EntryPoints, m.Coverage.Unfinished = in.Roots, in.Spent
	return m
}

func addNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// gist is equal for rows that say the same.
func (r *Row) gist() string {
	parts := []any{r.Dependency, r.Protocol, r.Entry, r.Call.Text, r.Hops, r.Timeout, r.Attempts, r.Time.Text, r.Jitter, r.Idempotency, r.Breaker, r.Concurrency}
	for _, layer := range r.Retries {
		parts = append(parts, layer.File, layer.Line, layer.Name, layer.Attempts)
	}
	return fmt.Sprintln(parts...)
}

func (m *Map) note(pos ir.Pos, text string) Note {
	if !pos.IsValid() {
		return Note{Text: text}
	}
	m.cited[ir.Pos{File: pos.File, Line: pos.Line}] = true
	return Note{text, report.Path(m.dir, pos.File), pos.Line}
}

func (m *Map) row(p *callpath.Path) *Row {
	on, stacked, weight := p.Worst()
	row := &Row{
		Dependency: dependency(p), Protocol: string(p.Protocol), Method: method(&p.Call), Target: target(&p.Call),
		Entry: m.note(p.Entry.Pos, entryName(p.Entry)), Call: m.note(p.Site, callName(&p.Call)),
		Timeout: m.timeout(p), Attempts: attempts(stacked, on), Time: worstTime(p), Jitter: jitter(layersOf(p)...),
		Idempotency: m.idempotency(p), Breaker: m.breaker(p), Concurrency: m.concurrency(p.Fanout),
		Also: []Note{}, Undecided: []string{}, Retries: []Layer{}, Hops: []Note{}, Findings: []int{}, site: p.Site, weight: weight,
	}
	for _, r := range slices.Backward(layersOf(p)) {
		layer := Layer{
			Note: m.note(r.Pos, rule.RetryStep(r).Text), Name: rule.LayerName(r), Service: r.Service, Mesh: r.Mesh,
			Attempts: count(r, r.Attempts.Value), Jitter: jitter(r), Stacks: slices.Contains(stacked, r),
		}
		if layer.Stacks {
			layer.Attempts = count(r, float64(r.Counts[on]))
		}
		row.Retries = append(row.Retries, layer)
	}
	for _, hop := range p.Hops {
		row.Hops = append(row.Hops, m.note(hop.Handler.Pos, rule.HopStep(hop).Text))
	}
	return row
}

// layersOf returns the layers that retry during an outage, innermost first.
func layersOf(p *callpath.Path) (layers []*callpath.Retry) {
	rule.EachRetry([]*callpath.Path{p}, func(_ *callpath.Path, r *callpath.Retry) { layers = append(layers, r) })
	return layers
}

func (m *Map) stack(p *callpath.Path) []Note {
	stack := []Note{}
	for _, f := range p.Stack {
		if f.Own {
			stack = append(stack, m.note(f.Pos, ir.Short(f.Func)))
		}
	}
	return stack
}

func (m *Map) addFinding(f finding.Finding, byPath map[*callpath.Path]*Row) {
	index, shown := len(m.Findings), false
	for _, p := range f.Paths {
		if row := byPath[p]; row != nil {
			row.Findings, shown = addNew(row.Findings, index), true
		}
	}
	if !shown {
		return
	}
	out := Finding{Note: m.note(f.Pos, f.Message), Rule: f.Rule, Strict: f.Strict, Steps: []Note{}, Advice: f.Advice}
	for _, s := range f.Steps {
		out.Steps = append(out.Steps, m.note(s.Pos, s.Text))
	}
	m.Findings = append(m.Findings, out)
}

func writeJSON(w io.Writer, m *Map) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(m)
}
