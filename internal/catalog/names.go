package catalog

import (
	"strings"
	"unicode"

	"github.com/reslint/reslint/internal/ir"
)

// Names never prove a fault. The conventions in this package silence a finding or lower it
// to strict, or stand in for code that was not read.

// Words splits an identifier, header or URL into lower-case words.
func Words(s string) []string {
	var words []string
	var word []rune
	runes := []rune(s)
	for i, r := range runes {
		starts := unicode.IsUpper(r) && i > 0 && (unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1]))
		if len(word) > 0 && (starts || !unicode.IsLetter(r)) {
			words, word = append(words, string(word)), word[:0]
		}
		if unicode.IsLetter(r) {
			word = append(word, unicode.ToLower(r))
		}
	}
	if len(word) > 0 {
		words = append(words, string(word))
	}
	return words
}

// A vocabulary is a set of words, or of pairs of words written as one.
type vocabulary map[string]bool

func vocabularyOf(list string) vocabulary {
	v := vocabulary{}
	for word := range strings.FieldsSeq(list) {
		v[word] = true
	}
	return v
}

func (v vocabulary) in(s string) bool {
	words := Words(s)
	for i, word := range words {
		if v[word] || i > 0 && v[words[i-1]+word] {
			return true
		}
	}
	return false
}

// baseName returns a function's own name, or for a closure that of its parent.
func baseName(function string) string {
	function, _, _ = strings.Cut(function, "$")
	return ir.Base(function)
}

func startsWith(function string, verbs vocabulary) bool {
	words := Words(baseName(function))
	return len(words) > 0 && verbs[words[0]]
}

func withoutHoles(template string) string {
	parts := strings.Split(template, "{")
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = strings.Cut(parts[i], "}")
	}
	return strings.Join(parts, " ")
}

func squeeze(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Owner returns the host and owner in an import path.
func Owner(pkg string) string {
	parts := strings.SplitN(pkg, "/", 3)
	return strings.Join(parts[:min(len(parts), 2)], "/")
}
