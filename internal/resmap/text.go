package resmap

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/fatih/color"

	"github.com/reslint/reslint/internal/report"
)

// These colour their text only if standard output is a terminal.
var (
	bold   = color.New(color.Bold).Sprint
	faint  = color.New(color.Faint).Sprint
	accent = color.New(color.FgYellow).Sprint
)

const (
	widestCell = 40
	shownCalls = 3 // for each reason
)

func writeText(w io.Writer, m *Map) error {
	var b strings.Builder
	var names []string
	groups := map[string][]*Row{}
	for _, row := range m.Paths {
		name := row.Dependency + " (" + row.Protocol + ")"
		if groups[name] == nil {
			names = append(names, name)
		}
		groups[name] = append(groups[name], row)
	}
	for _, name := range names {
		fmt.Fprintln(&b, bold(report.Printable(name)))
		lines := table(groups[name])
		fmt.Fprintln(&b, "  "+faint(lines[0]))
		for i, row := range groups[name] {
			fmt.Fprintln(&b, "  "+lines[i+1])
			m.writeEvidence(&b, row)
		}
		b.WriteByte('\n')
	}
	writeCoverage(&b, m.Coverage)
	_, err := io.WriteString(w, b.String())
	return err
}

// table returns a heading and a line for each row, in aligned columns.
func table(rows []*Row) []string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprint(w, "ENTRY\tCALL\tTIMEOUT\tATTEMPTS\tWORST TIME\tJITTER\tIDEMPOTENT\tBREAKER\tCONCURRENCY")
	for _, r := range rows {
		cells := []string{r.Entry.Text, r.Call.Text, r.Timeout.Text, r.Attempts.Text, r.Time.Text, r.Jitter.Text, r.Idempotency.Text, r.Breaker.Text, r.Concurrency.Text}
		for i, cell := range cells {
			text := []rune(strings.ReplaceAll(report.Printable(cell), "\t", " "))
			if len(text) > widestCell {
				text = slices.Concat(text[:widestCell/2-2], []rune("..."), text[len(text)-widestCell/2+1:])
			}
			cells[i] = string(text)
		}
		_, _ = fmt.Fprint(w, "\n"+strings.Join(cells, "\t"))
	}
	_ = w.Flush()
	return strings.Split(b.String(), "\n")
}

func (n Note) place() string { return fmt.Sprintf("%s:%d", n.File, n.Line) }

// writeEvidence says where the values of a row come from.
func (m *Map) writeEvidence(b *strings.Builder, row *Row) {
	places := []string{"call at " + row.Call.place()}
	if len(row.Also) > 0 {
		places[0] += fmt.Sprintf(" and %d more", len(row.Also))
	}
	for _, f := range []struct {
		name string
		Fact
	}{{"timeout", row.Timeout}, {"breaker", row.Breaker}, {"goroutines", row.Concurrency}} {
		if f.File != "" {
			places = append(places, f.name+" at "+f.place())
		}
	}
	lines := []string{strings.Join(places, ", ")}
	for _, r := range row.Retries {
		lines = append(lines, fmt.Sprintf("retry at %s in %s, attempts: %s", r.place(), r.Name, r.Attempts.Text))
	}
	for _, hop := range row.Hops {
		lines = append(lines, "handler at "+hop.place()+": "+hop.Text)
	}
	for _, line := range lines {
		fmt.Fprintln(b, "      "+faint(report.Printable(line)))
	}
	var rules []string
	for _, i := range row.Findings {
		rules = append(rules, m.Findings[i].Rule)
	}
	if slices.Sort(rules); rules != nil {
		fmt.Fprintln(b, "      "+accent("findings: "+strings.Join(slices.Compact(rules), ", ")))
	}
}

func writeCoverage(b *strings.Builder, c Coverage) {
	if c.Calls == 0 {
		fmt.Fprintln(b, bold("Coverage:"), "no remote calls found")
	} else {
		fmt.Fprintf(b, "%s %d of %d remote calls decided\n", bold("Coverage:"), c.Decided, c.Calls)
	}
	for _, reason := range c.Undecided {
		var places []string
		for _, call := range reason.Calls {
			places = append(places, call.place())
		}
		if places = slices.Compact(places); len(places) > shownCalls {
			places = append(places[:shownCalls], "...")
		}
		fmt.Fprintf(b, "%5d  %s\n       %s\n", len(reason.Calls), reason.Text, faint(report.Printable(strings.Join(places, ", "))))
	}
	if c.Unfinished > 0 {
		fmt.Fprintf(b, "%5d  of %d entry points reached the limit on work, so calls may be missing\n", c.Unfinished, c.EntryPoints)
	}
}
