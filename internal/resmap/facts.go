package resmap

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// Fact is one cell of the map: for people a text, for programs the rest.
type Fact struct {
	Note
	State   State   `json:"state"`
	Value   float64 `json:"value,omitempty"`   // a count, or seconds
	Setting string  `json:"setting,omitempty"` // that can change it at run time
}

// State says whether a path has a guard or a limit.
type State string

// The states.
const (
	Yes      State = "yes"
	No       State = "no"
	Unknown  State = "unknown"
	Unneeded State = "unneeded"
)

func fact(state State, text string) Fact { return Fact{Note: Note{Text: text}, State: state} }

// rank orders limits from the tightest to none at all.
func (f Fact) rank() float64 {
	if f.State == No {
		return math.Inf(1)
	}
	return f.Value
}

// setting returns the name by which a number is configured, if it is.
func setting(n callpath.Number) string {
	if n.Configured {
		return n.Name
	}
	return ""
}

// named writes a configured number as its name and default.
func named(setting, value string) string {
	if setting == "" || value == "" {
		return setting + value
	}
	return setting + "=" + value
}

var boundNames = map[callpath.BoundKind]string{
	callpath.Deadline: "context", callpath.ClientTimeout: "client", callpath.Abandon: "timer", callpath.MeshTimeout: "mesh",
}

// length returns a bound in nanoseconds, which is infinite if it is off or not known.
func length(b callpath.Bound) float64 {
	if b.Limit.Known && b.Limit.Value > 0 {
		return b.Limit.Value
	}
	return math.Inf(1)
}

// openEnded reports whether something out of sight may bound a path.
func openEnded(p *callpath.Path) bool {
	return p.Unsure != "" || p.Context.Root == callpath.UnknownRoot ||
		slices.ContainsFunc(p.Bounds, func(b callpath.Bound) bool { return !b.Limit.Known })
}

// timeout gives the tightest bound on one attempt.
func (m *Map) timeout(p *callpath.Path) Fact {
	if len(p.Bounds) > 0 {
		b := slices.MinFunc(p.Bounds, func(a, b callpath.Bound) int { return cmp.Compare(length(a), length(b)) })
		if i := slices.IndexFunc(p.Bounds, func(b callpath.Bound) bool { return !b.Limit.Known }); i >= 0 && math.IsInf(length(b), 1) {
			b = p.Bounds[i]
		}
		f, value := Fact{State: Yes, Value: max(b.Limit.Value, 0) / float64(time.Second), Setting: setting(b.Limit)}, rule.Duration(b.Limit.Value)
		switch {
		case !b.Limit.Known:
			f.State, value = Unknown, ""
		case f.Value == 0:
			f.State, value = No, "none"
		}
		if f.State != No || !openEnded(p) {
			f.Note = m.note(cmp.Or(b.Pos, p.Site), cmp.Or(named(f.Setting, value), "set")+" ("+boundNames[b.Kind]+")")
			return f
		}
	}
	switch {
	case p.Stream:
		return fact(Unneeded, "stream")
	case p.Unsure != "":
		return fact(Unknown, "?")
	case p.Context.Root == callpath.UnknownRoot:
		return fact(Unknown, "caller's")
	}
	return fact(No, "none")
}

// count describes the attempts of one layer, where n is 0 if it has no count.
func count(r *callpath.Retry, n float64) Fact {
	f := Fact{State: Yes, Value: n, Setting: setting(r.Attempts)}
	switch {
	case n > 0:
		f.Text = named(f.Setting, strconv.Itoa(int(n)))
	case r.Ends&(callpath.ByCount|callpath.ByOther) != 0:
		f.State, f.Text = Unknown, cmp.Or(f.Setting, "n")
	case r.Ends&callpath.ByTime != 0:
		f.Text = "timed"
	default:
		f.State, f.Text = No, "unlimited"
	}
	return f
}

// attempts multiplies the layers. Its value leaves out those with no count.
func attempts(layers []*callpath.Retry, on callpath.Outcome) Fact {
	f, exact := Fact{State: Yes, Value: 1}, true
	var factors []string
	for _, r := range slices.Backward(layers) {
		n := count(r, float64(r.Counts[on]))
		if n.Value > 0 && len(layers) > 1 {
			n.Text = strconv.Itoa(int(n.Value))
		}
		factors, f.Value, exact = append(factors, n.Text), f.Value*max(n.Value, 1), exact && n.Value > 0
		if f.State != No && n.Value == 0 {
			f.State = Unknown
		}
		if n.State == No {
			f.State = No
		}
	}
	f.Text = cmp.Or(strings.Join(factors, " x "), "1")
	if exact && len(layers) > 1 {
		f.Text += fmt.Sprintf(" = %.0f", f.Value)
	}
	return f
}

// worstTime gives how long the entry point can wait, if each attempt fails at
// the last moment and each pause is at its longest.
func worstTime(p *callpath.Path) Fact {
	longest, unknown := math.Inf(1), false
	bound := func(within int) {
		for _, b := range p.Bounds {
			if min(b.Within, len(p.Retries)) == within {
				longest, unknown = min(longest, length(b)), unknown || !b.Limit.Known
			}
		}
	}
	for i, r := range p.Retries {
		bound(i)
		if (r.On|r.Maybe)&callpath.Outage == 0 {
			continue
		}
		switch n := count(r, r.Attempts.Value); {
		case n.State == No:
			longest, unknown = math.Inf(1), false
		case n.Value == 0 || !r.Wait.Total.Known || r.Wait.Hidden || r.Wait.NoCeiling:
			longest, unknown = math.Inf(1), unknown || !math.IsInf(longest, 1)
		default:
			longest = longest*n.Value + r.Wait.Total.Value
		}
	}
	bound(len(p.Retries))
	switch {
	case !math.IsInf(longest, 1):
		f := fact(Yes, rule.Duration(longest))
		f.Value = longest / float64(time.Second)
		return f
	case p.Stream:
		return fact(Unneeded, "-")
	case unknown || p.Unsure != "" || p.Context.Root == callpath.UnknownRoot:
		return fact(Unknown, "?")
	}
	return fact(No, "forever")
}

// jitter reports whether all the layers wait at random.
func jitter(layers ...*callpath.Retry) Fact {
	f := fact(Unneeded, "-")
	for _, r := range layers {
		switch w := r.Wait; {
		case w.None:
			return fact(No, "no wait")
		case w.Random || w.Server:
			if f.State == Unneeded {
				f = fact(Yes, "yes")
			}
		case w.Hidden:
			f = fact(Unknown, "?")
		default:
			return fact(No, "no")
		}
	}
	return f
}

// idempotency tells whether the call is safe to send twice.
func (m *Map) idempotency(p *callpath.Path) Fact {
	writes := p.Method == http.MethodPost || p.Method == http.MethodPatch
	switch {
	case p.Harmless || p.Protocol == callpath.Dial || p.Protocol == callpath.HTTP && p.Method != "" && !writes:
		return fact(Yes, "yes")
	case slices.ContainsFunc(p.Retries, func(r *callpath.Retry) bool { return r.FreshKey }):
		return Fact{Note: m.note(p.Key.Pos, "fresh key"), State: No}
	case p.Key.Kind >= callpath.Keyed:
		return Fact{Note: m.note(p.Key.Pos, cmp.Or(p.Key.Name, "key")), State: Yes}
	case p.Protocol == callpath.HTTP && writes && p.Key.Kind == callpath.NoKey:
		return fact(No, "no")
	}
	return fact(Unknown, "?")
}

// breaker gives the innermost one.
func (m *Map) breaker(p *callpath.Path) Fact {
	if len(p.Breakers) == 0 {
		return fact(No, "none")
	}
	b := p.Breakers[0]
	return Fact{Note: m.note(cmp.Or(b.Pos, b.Use), cmp.Or(b.Name, ir.PackageName(b.Library), "yes")), State: Yes}
}

// concurrency gives the limit on a loop that starts a goroutine for each call.
func (m *Map) concurrency(fan *callpath.Fanout) Fact {
	if fan == nil {
		return fact(Unneeded, "-")
	}
	limit := fan.Size
	if fan.Limited {
		limit = fan.Limit
	}
	f, text := Fact{State: Yes, Setting: setting(limit)}, ""
	switch {
	case limit.Known && limit.Value > 0:
		f.Value, text = limit.Value, named(f.Setting, strconv.Itoa(int(limit.Value)))
	case fan.Limited || fan.Setup || limit.Known:
		text = cmp.Or(f.Setting, "limited")
	default:
		f, text = Fact{State: No}, "unlimited"
	}
	f.Note = m.note(fan.Go, text)
	return f
}
