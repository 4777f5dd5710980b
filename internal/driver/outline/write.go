package outline

import (
	"go/token"
	"io"
	"strings"
)

// API returns files that declare what is selected of p, without bodies and
// not at their true positions. There are none if nothing is selected.
func (s *Selection) API(p *Package) []File {
	return s.files(p, needAPI, func(w *strings.Builder, f *file, decls []decl, needs []need) {
		w.WriteString(f.Text[:f.header])
		for i := range decls {
			if needs[i]&needAPI != 0 {
				decls[i].writeAPI(w)
			}
		}
	})
}

// Code returns the files of p, for which deep must be true, without the
// declarations that are not selected. The rest keep their lines and columns.
func (s *Selection) Code(p *Package) []File {
	return s.files(p, needCode, func(w *strings.Builder, f *file, decls []decl, needs []need) {
		at := 0
		for i, d := range decls {
			if needs[i]&needCode == 0 {
				w.WriteString(f.Text[at:d.lead])
				writeBlank(w, f.Text[d.lead:d.stop])
				at = d.stop
			}
		}
		w.WriteString(f.Text[at:])
	})
}

// files writes each file that has a declaration with the need n.
func (s *Selection) files(p *Package, n need, write func(*strings.Builder, *file, []decl, []need)) []File {
	t := s.parts[p]
	if t == nil {
		return nil
	}
	var files []File
	for first, end := 0, 0; first < len(p.decls); first = end {
		f := p.decls[first].file
		var needs need
		for ; end < len(p.decls) && p.decls[end].file == f; end++ {
			needs |= t.needs[end]
		}
		if needs&n != 0 {
			var w strings.Builder
			write(&w, f, p.decls[first:end], t.needs[first:end])
			files = append(files, File{f.Name, w.String()})
		}
	}
	return files
}

func (d *decl) writeAPI(w io.StringWriter) {
	parts := [...]string{"\n", d.keyword, " ", d.api(), ""}
	if strings.HasSuffix(d.api(), "{") {
		parts[4] = "}"
	}
	for _, part := range parts {
		_, _ = w.WriteString(part) // into memory
	}
}

// writeBlank writes white space that ends at the same line and column as text.
func writeBlank(w *strings.Builder, text string) {
	w.WriteString(strings.Repeat("\n", strings.Count(text, "\n")))
	w.WriteString(strings.Repeat(" ", len(text)-1-strings.LastIndexByte(text, '\n')))
}

// Interface returns text that changes whenever p changes in a way that the
// type checker could see from an importer. Bodies, positions and most private
// functions are not in it.
func (p *Package) Interface() string {
	p.open()
	private := map[string][]int{}
	var queue []int
	for i, d := range p.decls {
		if d.keyword == "func" && !token.IsExported(d.name) {
			private[d.name] = append(private[d.name], i)
		} else {
			queue = append(queue, i)
		}
	}
	var w strings.Builder
	var last *file
	for i := 0; i < len(queue); i++ {
		d := &p.decls[queue[i]]
		if d.file != last {
			last = d.file
			w.WriteString("\n" + last.Text[:last.header])
		}
		d.writeAPI(&w)
		mentions(d.api(), func(m mention) {
			queue = append(queue, private[m.name]...)
			delete(private, m.name)
		})
	}
	return w.String()
}
