//go:build unix

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var httpCall = regexp.MustCompile(`\bhttp\.(NewRequest\w*|Get|Post)\(`)

// surveyModule counts the code, and picks the file to edit. It also has the
// go command download what the module needs, so that no run is charged for it.
func (b *bench) surveyModule() error {
	out, err := b.goOutput(b.module, "list", "-deps", "-f", `{{if not .DepOnly}}{{range .GoFiles}}{{println (print $.Dir "/" .)}}{{end}}{{end}}`, "./...")
	if err != nil {
		return err
	}
	b.edited = *editFile
	for line := range strings.Lines(out) {
		path := strings.TrimSpace(line)
		if path == "" {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		b.files++
		b.lines += bytes.Count(text, []byte("\n"))
		if httpCall.Match(text) {
			b.edited = cmp.Or(b.edited, strings.TrimPrefix(path, b.module+"/"))
		}
	}
	if b.edited == "" {
		return errors.New("no file makes an HTTP call: name one with -edit")
	}
	return nil
}

// edit adds a statement to the function with the remote call, or else to the
// last function, so that both code and positions change.
func (b *bench) edit() error {
	path := filepath.Join(b.module, b.edited)
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	at := 0
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
			at = fset.Position(fn.Body.Lbrace).Offset + 1
			if httpCall.Match(text[at:fset.Position(fn.End()).Offset]) {
				break
			}
		}
	}
	if at == 0 {
		return fmt.Errorf("%s has no function to edit", b.edited)
	}
	statement := fmt.Appendf(nil, "\n\tprintln(%d);", len(text))
	return os.WriteFile(path, slices.Insert(text, at, statement...), 0o666)
}
