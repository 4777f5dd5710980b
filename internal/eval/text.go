package eval

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// A string is kept as a template: its known text, with a hole for each part
// that is not. A hole is holeStart, one of the sources below, a name, holeEnd.
const (
	holeStart = "\x00"
	holeEnd   = "\x01"

	fromAny   = "a"
	fromItem  = "i"
	fromReply = "r"

	anyHole      = holeStart + fromAny + holeEnd
	longestKnown = 2100
)

func isLiteral(template string) bool { return !strings.Contains(template, holeStart) }

// template returns v as it would be printed.
func (v *value) template() string {
	n, exact := v.exact()
	switch {
	case v.isNil():
		return ""
	case v.atoms&^isZero == isText:
		return v.text
	case exact && !v.has(random|clock):
		return strconv.FormatFloat(n, 'f', -1, 64)
	case v.has(reply):
		return holeStart + fromReply + holeEnd
	case v.has(item):
		return holeStart + fromItem + v.name() + holeEnd
	}
	return holeStart + fromAny + v.name() + holeEnd
}

// literal returns a string that can be nothing else.
func (v *value) literal() (string, bool) {
	if v.has(open) || len(v.refs) > 0 || v.atoms != isZero && v.atoms != isText {
		return "", false
	}
	s := v.template()
	return s, isLiteral(s)
}

// compose returns a template that was made from other values.
func compose(template string, from ...*value) *value {
	if len(template) > longestKnown {
		template = known(template[:longestKnown]) + anyHole
	}
	v := derived(4, from...)
	v.atoms, v.text = isText, template
	if !isLiteral(template) {
		v.flags &^= open
		return v
	}
	v.id = 0
	v.flags &^= open
	for _, part := range from {
		v.flags |= part.flags & open
	}
	return v
}

func concat(a, b *value) *value { return compose(a.template()+b.template(), a, b) }

// known returns the text before the first hole.
func known(template string) string {
	before, _, _ := strings.Cut(template, holeStart)
	return before
}

// joinText keeps what two templates start and end with.
func joinText(a, b string) string {
	if a == b {
		return a
	}
	start := 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	prefix := a[:start]
	if i := strings.LastIndex(prefix, holeStart); i > strings.LastIndex(prefix, holeEnd) {
		prefix = prefix[:i]
	}
	if strings.HasSuffix(prefix, anyHole) {
		return prefix
	}
	return prefix + anyHole
}

// pieces returns the known parts of a template, one more than it has holes.
func pieces(template string) []string {
	parts := strings.Split(template, holeStart)
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = strings.Cut(parts[i], holeEnd)
	}
	return parts
}

// render writes each hole as {name}.
func render(template string) string {
	parts := strings.Split(template, holeStart)
	for i := 1; i < len(parts); i++ {
		hole, rest, _ := strings.Cut(parts[i], holeEnd)
		parts[i] = "{" + hole[min(1, len(hole)):] + "}" + rest
	}
	return strings.Join(parts, "")
}

func equalText(a, b *value) (canBe, canFail bool) {
	x, y := a.template(), b.template()
	mayBeEmpty := (a.atoms|b.atoms)&isZero != 0 && (a.atoms == isZero|isText || b.atoms == isZero|isText)
	if mayBeEmpty {
		return true, true
	}
	if isLiteral(x) && isLiteral(y) {
		return x == y, x != y
	}
	if isLiteral(x) {
		x, y = y, x
	}
	if !isLiteral(y) {
		return true, true
	}
	for _, piece := range pieces(x) {
		if !strings.Contains(y, piece) {
			return false, true
		}
	}
	return true, true
}

// contains is strings.Contains. An error's message is taken not to match in
// the parts that say nothing of the failure, such as the URL.
func contains(s, sub *value) *value {
	want, ok := sub.literal()
	if !ok {
		return derived(5, s, sub)
	}
	return search(s, func(piece string) bool { return strings.Contains(piece, want) })
}

// matchString is regexp.Regexp.MatchString, where the Regexp is its pattern.
func matchString(e *evaluator, c call) *value {
	pattern, ok := c.arg(0).literal()
	s := c.arg(1)
	if !ok || !s.has(reply) {
		return derived(5, c.args...)
	}
	re, seen := e.patterns[pattern]
	if !seen {
		re, _ = regexp.Compile(pattern)
		e.patterns[pattern] = re
	}
	if re == nil {
		return derived(5, c.args...)
	}
	e.trial.searched(s, re.MatchString)
	return search(s, re.MatchString)
}

func search(s *value, match func(piece string) bool) *value {
	template := s.template()
	for _, piece := range pieces(template) {
		if match(piece) {
			return verdict(true, false, s.flags)
		}
	}
	decided := isLiteral(template) || s.has(reply) && !strings.Contains(template, holeStart+fromReply)
	return verdict(!decided, true, s.flags)
}

func hasAffix(s, affix *value, last bool) *value {
	want, ok := affix.literal()
	parts := pieces(s.template())
	part, has := parts[0], strings.HasPrefix
	if last {
		part, has = parts[len(parts)-1], strings.HasSuffix
	}
	if !ok || len(parts) > 1 && len(part) < len(want) && has(want, part) {
		return derived(6, s, affix)
	}
	return verdict(has(part, want), !has(part, want), s.flags)
}

// mapText applies a function to the known parts of a string.
func mapText(s *value, f func(string) string) *value {
	if s.atoms&isText == 0 {
		return s
	}
	parts := strings.Split(s.text, holeStart)
	parts[0] = f(parts[0])
	for i := 1; i < len(parts); i++ {
		hole, rest, _ := strings.Cut(parts[i], holeEnd)
		parts[i] = hole + holeEnd + f(rest)
	}
	return compose(strings.Join(parts, holeStart), s)
}

// sprintf fills a format. It returns the operands of %w too.
func (e *evaluator) sprintf(format, args *value) (s *value, wrapped []*value) {
	rest := format.template()
	from := []*value{format}
	var b strings.Builder
	for n := 0; ; {
		before, verb, found := strings.Cut(rest, "%")
		b.WriteString(before)
		end := strings.IndexFunc(verb, func(r rune) bool { return !strings.ContainsRune("+-# 0123456789.*[]", r) })
		if !found || end < 0 {
			return compose(b.String(), from...), wrapped
		}
		rest = verb[end+1:]
		if verb[end] == '%' {
			b.WriteByte('%')
			continue
		}
		arg := args.elem(n)
		n++
		if verb[end] == 'w' {
			wrapped = append(wrapped, arg)
		}
		arg = e.printed(arg)
		from = append(from, arg)
		b.WriteString(cmp.Or(arg.template(), zeroText(verb[end])))
	}
}

func zeroText(verb byte) string {
	if verb == 'd' {
		return "0"
	}
	return ""
}

// printed returns the text of an operand of fmt. Only a replay needs the
// messages of errors.
func (e *evaluator) printed(arg *value) *value {
	if len(arg.refs) == 1 && arg.refs[0].typ != nil {
		t := arg.refs[0].typ
		if e.trial != nil && e.hasMethod(t, "Error") {
			return e.ask(arg, "Error").with(reply)
		}
		if t.name == "*net/url:URL" {
			return e.ask(arg, "String")
		}
	}
	v := arg.unbox()
	if len(v.refs) > 0 || len(v.fields) > 0 {
		return derived(7, v).with(e.taint(v))
	}
	return v
}
