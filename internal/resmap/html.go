package resmap

import (
	_ "embed"
	"html/template"
	"io"
	"path/filepath"

	"github.com/reslint/reslint/internal/report"
	"github.com/reslint/reslint/internal/source"
)

// The parts of the page.
var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/page.js
	pageJS string
	//go:embed page/dagre/dagre.min.js
	dagreJS string
	//go:embed page/dagre/LICENSE
	dagreLicence string
)

// longestLine keeps a minified manifest from being copied whole into the page.
const longestLine = 200

func writeHTML(w io.Writer, m *Map) error {
	page, err := template.New("").Parse(pageHTML)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Title": filepath.Base(m.dir), "Map": m, "Lines": m.lines(),
		"Style": template.CSS(pageCSS), "Script": template.JS(pageJS),
		"Layout": template.JS("/*! dagre\n" + dagreLicence + "*/\n" + dagreJS),
	})
}

// lines returns the text of each line that the map cites, by file and number.
func (m *Map) lines() map[string]map[int]string {
	var files source.Files
	lines := map[string]map[int]string{}
	for pos := range m.cited {
		name := report.Path(m.dir, pos.File)
		if lines[name] == nil {
			lines[name] = map[int]string{}
		}
		text := []rune(files.Get(pos.File).Line(pos.Line))
		lines[name][pos.Line] = report.Printable(string(text[:min(len(text), longestLine)]))
	}
	return lines
}
