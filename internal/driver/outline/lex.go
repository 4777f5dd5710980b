package outline

import "strings"

// A lexer splits Go source just finely enough to find declarations. A bracket
// and all that it holds is one token, which makes it some ten times as fast as
// go/scanner. It accepts any text, and leaves syntax errors to the parser.
type lexer struct {
	text       string
	kind       byte // a constant below, an opening bracket or an operator character
	start, end int
}

const (
	eof     = 0
	word    = 'a' // an identifier or keyword
	literal = '0'
)

func newLexer(text string) *lexer {
	return &lexer{text: text, end: len(text) - len(strings.TrimPrefix(text, "\ufeff"))}
}

func (l *lexer) token() string { return l.text[l.start:l.end] }

// next moves to the next token. Like Go, it ends a line with a semicolon.
func (l *lexer) next() {
	i, newline := skipSpace(l.text, l.end)
	switch {
	case newline && l.endsLine():
		l.kind, l.start = ';', l.end
		return
	case i == len(l.text):
		l.kind, l.start, l.end = eof, i, i
		return
	}
	l.kind, l.start, l.end = l.text[i], i, i+1
	switch classes[l.kind] {
	case letter:
		l.kind, l.end = word, skipWord(l.text, i)
	case digit:
		l.kind, l.end = literal, skipNumber(l.text, i)
	case quote:
		l.kind, l.end = literal, skipQuoted(l.text, i)
	case opening:
		l.end = skipBrackets(l.text, i)
	}
}

func (l *lexer) endsLine() bool {
	if l.kind == word {
		switch l.token() {
		case "chan", "const", "func", "import", "interface", "map", "package", "struct", "type", "var":
			return false
		}
		return true
	}
	return l.kind == literal || classes[l.kind] == opening
}

func (l *lexer) atEnd() bool { return l.kind == ';' || l.kind == eof }

// inside returns a lexer at the first token within the current bracket.
func (l *lexer) inside() *lexer {
	in := &lexer{text: l.text[:max(l.end-1, l.start+1)], end: l.start + 1}
	in.next()
	return in
}

// The classes of byte.
const (
	other = iota
	space
	letter
	digit
	// Those from here on matter between brackets.
	quote
	slash
	opening
	closing
)

var classes = func() (table [256]uint8) {
	for c := range table {
		if c >= 0x80 || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' {
			table[c] = letter
		}
	}
	for class, members := range map[uint8]string{
		space: " \t\r\n", digit: "0123456789", quote: "\"'`", slash: "/", opening: "([{", closing: ")]}",
	} {
		for i := range len(members) {
			table[members[i]] = class
		}
	}
	return table
}()

// Each skip function takes the offset at which something starts, and returns
// the offset after it.

func skipSpace(text string, i int) (end int, newline bool) {
	for i < len(text) {
		switch classes[text[i]] {
		case space:
			newline = newline || text[i] == '\n'
			i++
		case slash:
			end := skipComment(text, i)
			if end == i+1 {
				return i, newline
			}
			newline = newline || strings.Contains(text[i:end], "\n")
			i = end
		default:
			return i, newline
		}
	}
	return i, newline
}

// skipComment skips a comment, or else a lone slash.
func skipComment(text string, i int) int {
	switch {
	case strings.HasPrefix(text[i:], "//"):
		return skipPast(text, i+2, "\n")
	case strings.HasPrefix(text[i:], "/*"):
		return skipPast(text, i+2, "*/")
	}
	return i + 1
}

func skipPast(text string, i int, mark string) int {
	if n := strings.Index(text[i:], mark); n >= 0 {
		return i + n + len(mark)
	}
	return len(text)
}

func skipWord(text string, i int) int {
	for i < len(text) && (classes[text[i]] == letter || classes[text[i]] == digit) {
		i++
	}
	return i
}

func skipNumber(text string, i int) int {
	if i = skipWord(text, i); i < len(text) && text[i] == '.' {
		return skipWord(text, i+1)
	}
	return i
}

func skipQuoted(text string, i int) int {
	mark := text[i]
	if mark == '`' {
		return skipPast(text, i+1, "`")
	}
	for i++; i < len(text); i++ {
		switch text[i] {
		case mark, '\n':
			return i + 1
		case '\\':
			i++
		}
	}
	return len(text)
}

func skipBrackets(text string, i int) int {
	for depth := 0; i < len(text); {
		class := classes[text[i]]
		if class < quote {
			i++
			continue
		}
		switch class {
		case quote:
			i = skipQuoted(text, i)
		case slash:
			i = skipComment(text, i)
		case opening:
			i, depth = i+1, depth+1
		case closing:
			if i, depth = i+1, depth-1; depth == 0 {
				return i
			}
		}
	}
	return i
}

// A mention is an identifier in code.
type mention struct {
	name      string
	selected  bool   // it follows a dot
	qualifier string // the identifier before that dot, if any
	method    bool   // it is, or may be, a method of an interface type
}

// mentions calls visit for each identifier in text.
func mentions(text string, visit func(mention)) {
	var m mention
	interfaceEnd := 0
	for i := 0; i < len(text); {
		switch classes[text[i]] {
		case space:
			i++
			continue
		case slash:
			end := skipComment(text, i)
			if end == i+1 {
				m = mention{}
			}
			i = end
			continue
		case letter:
			end := skipWord(text, i)
			m.name, i = text[i:end], end
			if m.name == "interface" {
				brace, _ := skipSpace(text, i)
				interfaceEnd = max(interfaceEnd, skipBrackets(text, brace))
			} else if i < interfaceEnd {
				after, _ := skipSpace(text, i)
				m.method = strings.HasPrefix(text[after:], "(")
			}
			visit(m)
			m = mention{qualifier: m.name}
			continue
		case digit:
			i = skipNumber(text, i)
		case quote:
			i = skipQuoted(text, i)
		default:
			if strings.HasPrefix(text[i:], "...") {
				i += 2
			} else if text[i] == '.' {
				m.selected = true
				i++
				continue
			}
			i++
		}
		m = mention{}
	}
}
