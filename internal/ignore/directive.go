// Package ignore reads ignore directives, and applies them to findings.
//
//	//reslint:ignore RULE[,RULE] reason
package ignore

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"os"
	"strings"
	"unicode"

	"github.com/reslint/reslint/internal/ir"
)

const marker = "reslint:ignore"

// Directive is one comment. It is plain data, so it can travel in a fact.
type Directive struct {
	Pos      ir.Pos
	Rules    []string
	Reason   string
	From, To int // the first and last line that it covers
}

// Set is the directives of some files.
type Set []Directive

// Read returns the directives in the named files, and parses only those that
// have one.
func Read(names []string) (Set, error) {
	var set Set
	for _, name := range names {
		src, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		set = append(set, parseSource(name, src)...)
	}
	return set, nil
}

func parseSource(name string, src []byte) Set {
	if !bytes.Contains(src, []byte(marker)) {
		return nil
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil // the driver reports it
	}
	return Parse(fset, []*ast.File{file})
}

// Parse returns the directives in files that were parsed with their comments.
func Parse(fset *token.FileSet, files []*ast.File) Set {
	var set Set
	for _, file := range files {
		for _, group := range file.Comments {
			for _, c := range group.List {
				d, ok := parseComment(c.Text)
				if !ok {
					continue
				}
				p := fset.PositionFor(c.Pos(), false)
				d.Pos = ir.Pos{File: p.Filename, Line: p.Line, Col: p.Column}
				d.From, d.To = scope(fset, file, group, c)
				set = append(set, d)
			}
		}
	}
	return set
}

func parseComment(text string) (d Directive, ok bool) {
	text, ok = strings.CutPrefix(strings.TrimSpace(strings.TrimPrefix(text, "//")), marker)
	if !ok || text != "" && text == strings.TrimLeftFunc(text, unicode.IsSpace) {
		return d, false
	}
	words := strings.Fields(text)
	for more := true; more && len(words) > 0; words = words[1:] {
		d.Rules = append(d.Rules, strings.FieldsFunc(strings.TrimSuffix(words[0], ":"), func(r rune) bool { return r == ',' })...)
		more = strings.HasSuffix(words[0], ",")
	}
	// People set the reason off with a dash, or as a second comment.
	d.Reason = strings.TrimLeft(strings.Join(words, " "), "-/ ")
	return d, true
}

// scope returns the lines that a comment covers: the whole file if it precedes
// the package clause, else the code that begins on its line or, if there is
// none, directly below its group.
func scope(fset *token.FileSet, file *ast.File, group *ast.CommentGroup, c *ast.Comment) (from, to int) {
	line := func(p token.Pos) int { return fset.PositionFor(p, false).Line }
	if line(c.Pos()) <= line(file.Package) {
		return 1, math.MaxInt32
	}
	own, below := line(c.Pos()), line(group.End())+1
	trailing := false
	ends := map[int]int{own: own, below: below}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n.(type) {
		case nil, *ast.CommentGroup:
			return false
		}
		first, last := line(n.Pos()), line(n.End())
		trailing = trailing || first == own || last == own
		if end, ok := ends[first]; ok {
			ends[first] = max(end, last)
		}
		return first <= below && last >= own
	})
	if trailing {
		return own, ends[own]
	}
	return below, ends[below]
}
