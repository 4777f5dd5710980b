package mesh

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// A position is a place in a document.
type position struct{ line, col int }

func positionOf(n *yaml.Node) position { return position{n.Line, n.Column} }

// placed is a value that findings may cite.
type placed[T any] struct {
	value T
	at    position
}

func (p *placed[T]) UnmarshalYAML(n *yaml.Node) error {
	p.at = positionOf(n)
	return n.Decode(&p.value)
}

// valueError is a complaint about a node.
type valueError struct {
	at      position
	message string
}

func (e *valueError) Error() string { return e.message }

const unrendered = "this is a template: render it first, as helm template or kustomize build does"

var placeholder = regexp.MustCompile(`\{\{|\{%|\$[{(A-Z_]`)

func want(what string, n *yaml.Node) error {
	if placeholder.MatchString(n.Value) {
		return &valueError{positionOf(n), unrendered}
	}
	if n.Kind != yaml.ScalarNode {
		return &valueError{positionOf(n), "want " + what}
	}
	return &valueError{positionOf(n), fmt.Sprintf("want %s, found %.80q", what, n.Value)}
}

type hostname string

func (h *hostname) UnmarshalYAML(n *yaml.Node) error {
	if *h = hostname(n.Value); n.Value == "" || strings.ContainsAny(n.Value, "{$ ") {
		return want("a host name", n)
	}
	return nil
}

type count uint16

func (c *count) UnmarshalYAML(n *yaml.Node) error {
	v, err := strconv.ParseUint(n.Value, 10, 16)
	if *c = count(v); err != nil {
		return want("a number of retries from 0 to 65535", n)
	}
	return nil
}

type duration struct{ time.Duration }

func (d *duration) UnmarshalYAML(n *yaml.Node) (err error) {
	if n.Kind == yaml.MappingNode { // as protocol buffers define it
		var parts struct{ Seconds, Nanos int64 }
		err = n.Decode(&parts)
		d.Duration = time.Duration(parts.Seconds)*time.Second + time.Duration(parts.Nanos)
	} else {
		d.Duration, err = time.ParseDuration(n.Value)
	}
	if err != nil || d.Duration < 0 {
		return want("a duration such as 2s", n)
	}
	return nil
}

// A pattern is a regular expression that must match all of a text.
type pattern struct {
	*regexp.Regexp
	start string // of every match
}

func (p *pattern) UnmarshalYAML(n *yaml.Node) error {
	loose, err := regexp.Compile(strings.TrimPrefix(n.Value, "^"))
	if err == nil {
		p.start, _ = loose.LiteralPrefix()
		p.Regexp, err = regexp.Compile("^(?:" + n.Value + ")$")
	}
	if err != nil {
		return want("a regular expression", n)
	}
	return nil
}
