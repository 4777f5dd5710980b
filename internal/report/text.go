package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/reslint/reslint/internal/finding"
)

// These colour their text only if standard output is a terminal.
var (
	bold   = color.New(color.Bold).Sprint
	faint  = color.New(color.Faint).Sprint
	accent = color.New(color.FgYellow).Sprint
)

const indent = "    "

func writeText(w io.Writer, r *Report) error {
	var b strings.Builder
	for rest := r.Findings; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Pos.File == rest[0].Pos.File && rest[n].Pos.Line == rest[0].Pos.Line {
			n++
		}
		r.writeLine(&b, rest[:n])
		rest = rest[n:]
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// writeLine shows the findings that share one line of code.
func (r *Report) writeLine(b *strings.Builder, findings []finding.Finding) {
	for _, f := range findings {
		fmt.Fprintf(b, "%s %s %s\n", bold(Printable(r.place(f.Pos))+":"), headline(f), accent("("+f.Rule+")"))
	}
	r.writeCode(b, findings)
	for _, f := range findings {
		lines, margin := details(f, r.Dir), indent
		if len(findings) > 1 && len(lines) > 0 {
			fmt.Fprintf(b, "%s%s\n", indent, accent(f.Rule+":"))
			margin += "  "
		}
		for _, line := range lines {
			fmt.Fprintf(b, "%s%s\n", margin, line)
		}
	}
	b.WriteByte('\n')
}

// writeCode shows the line, with a caret under each finding.
func (r *Report) writeCode(b *strings.Builder, findings []finding.Finding) {
	line := findings[0].Pos.Line
	file := r.Source.Get(findings[0].Pos.File)
	flatten := func(s string) string { return Printable(strings.ReplaceAll(strings.TrimLeft(s, " \t"), "\t", " ")) }
	code := flatten(file.Line(line))
	if code == "" {
		return
	}
	carets := ""
	for _, f := range findings {
		if gap := len([]rune(flatten(file.Before(line, f.Pos.Col)))) - len(carets); gap >= 0 {
			carets += strings.Repeat(" ", gap) + "^"
		}
	}
	number := strconv.Itoa(line)
	fmt.Fprintf(b, "%s%s %s\n", indent, faint(number+" |"), code)
	fmt.Fprintf(b, "%s%s %s\n", indent, faint(strings.Repeat(" ", len(number))+" |"), accent(carets))
}
