package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/project"
)

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

// writeGitHub writes the workflow commands that GitHub Actions shows as annotations.
func writeGitHub(w io.Writer, r *Report) error {
	var b strings.Builder
	annotate := func(command string, p ir.Pos, title, message string) {
		fmt.Fprintf(&b, "::%s ", command)
		if p.IsValid() {
			fmt.Fprintf(&b, "file=%s,line=%d,col=%d,", commandProperty(r.repoPath(p.File)), p.Line, max(p.Col, 1))
		}
		fmt.Fprintf(&b, "title=%s::%s\n", commandProperty(project.Name+": "+title), commandData(message))
	}
	for _, f := range r.Findings {
		annotate(level(f, "warning", "notice"), f.Pos, f.Rule, prose(f, r.Root))
	}
	for _, e := range r.Errors {
		annotate("error", e.Pos, "not analysed", e.Message)
	}
	_, err := io.WriteString(w, b.String())
	return err
}
