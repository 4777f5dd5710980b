package report

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/reslint/reslint/internal/project"
)

type checkstyle struct {
	Version string           `xml:"version,attr"`
	Files   []checkstyleFile `xml:"file"`
}

type checkstyleFile struct {
	Name   string            `xml:"name,attr"`
	Errors []checkstyleError `xml:"error"`
}

type checkstyleError struct {
	Line     int    `xml:"line,attr"`
	Column   int    `xml:"column,attr"`
	Severity string `xml:"severity,attr"`
	Message  string `xml:"message,attr"`
	Source   string `xml:"source,attr"`
}

func writeCheckstyle(w io.Writer, r *Report) error {
	out := checkstyle{Version: "5.0"}
	for i, f := range r.Findings {
		if i == 0 || f.Pos.File != r.Findings[i-1].Pos.File {
			out.Files = append(out.Files, checkstyleFile{Name: Path(r.Dir, f.Pos.File)})
		}
		file := &out.Files[len(out.Files)-1]
		file.Errors = append(file.Errors, checkstyleError{
			f.Pos.Line, f.Pos.Col, level(f, "warning", "info"), prose(f, r.Dir), project.Name + "." + f.Rule,
		})
	}
	data, err := xml.MarshalIndent(out, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	return err
}
