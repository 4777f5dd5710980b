package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// A reader checks one YAML value and stores it. Decoding into a struct would
// be shorter, but its errors name Go types, and it forgets the line of a value
// that proves wrong later.
type reader func(*yaml.Node) error

// keys are the readers of an object's values.
type keys map[string]reader

// valueError is a complaint about the value on a line.
type valueError struct {
	line    int
	message string
}

func (e *valueError) Error() string { return e.message }

// read follows an alias, skips an empty value, and gives an error its line.
func (r reader) read(n *yaml.Node) error {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if isNull(n) {
		return nil
	}
	err := r(n)
	if _, placed := errors.AsType[*valueError](err); err == nil || placed {
		return err
	}
	return &valueError{n.Line, err.Error()}
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }

func want(what string, n *yaml.Node) error {
	switch n.Kind {
	case yaml.MappingNode:
		return fmt.Errorf("want %s, found keys and values", what)
	case yaml.SequenceNode:
		return fmt.Errorf("want %s, found a list", what)
	}
	return fmt.Errorf("want %s, found %.80q", what, n.Value)
}

// pairs reads each value of a mapping with the reader that pick gives for its key.
func pairs(pick func(key string) (reader, error)) reader {
	return func(n *yaml.Node) error {
		if n.Kind != yaml.MappingNode {
			return want("keys and values", n)
		}
		seen := map[string]bool{}
		for pair := range slices.Chunk(n.Content, 2) {
			key := pair[0]
			r, err := pick(key.Value)
			if seen[key.Value] {
				err = fmt.Errorf("key %q is set twice", key.Value)
			}
			if err != nil {
				return &valueError{key.Line, err.Error()}
			}
			seen[key.Value] = true
			if bad, ok := errors.AsType[*valueError](r.read(pair[1])); ok {
				return &valueError{bad.line, key.Value + ": " + bad.message}
			}
		}
		return nil
	}
}

func object(known keys) reader {
	return pairs(func(key string) (reader, error) {
		if r, ok := known[key]; ok {
			return r, nil
		}
		return nil, fmt.Errorf("unknown key %.80q (the keys are %s)", key, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
	})
}

func table[T any](into *map[string]T, element func(*T) reader) reader {
	return pairs(func(key string) (reader, error) {
		return func(n *yaml.Node) error {
			var v T
			if *into == nil {
				*into = map[string]T{}
			}
			err := element(&v)(n)
			(*into)[key] = v
			return err
		}, nil
	})
}

func list[T any](into *[]T, element func(*T) reader) reader {
	add := reader(func(n *yaml.Node) error {
		var v T
		err := element(&v)(n)
		*into = append(*into, v)
		return err
	})
	return func(n *yaml.Node) error {
		if n.Kind != yaml.SequenceNode {
			return want("a list", n)
		}
		for _, item := range n.Content {
			if err := add.read(item); err != nil {
				return err
			}
		}
		return nil
	}
}

func text(use func(string) error) reader {
	return func(n *yaml.Node) error {
		if n.Kind != yaml.ScalarNode || n.Value == "" {
			return want("text", n)
		}
		return use(n.Value)
	}
}

func word(into *string) reader {
	return text(func(s string) error { *into = s; return nil })
}

func boolean(into *bool) reader {
	return func(n *yaml.Node) error {
		if n.Kind != yaml.ScalarNode || n.Decode(into) != nil {
			return want("true or false", n)
		}
		return nil
	}
}

func count(into *int) reader {
	return func(n *yaml.Node) (err error) {
		if *into, err = strconv.Atoi(n.Value); err != nil || *into < 1 {
			return want("a whole number above 0", n)
		}
		return nil
	}
}

func duration(into *time.Duration) reader {
	return func(n *yaml.Node) (err error) {
		if *into, err = time.ParseDuration(n.Value); err != nil || *into <= 0 {
			return want("a duration such as 30s", n)
		}
		return nil
	}
}
