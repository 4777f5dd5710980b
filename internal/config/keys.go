package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

// FromSettings reads the keys of a configuration file from decoded JSON, as
// golangci-lint hands it to a plugin. Paths start from dir.
func FromSettings(settings any, dir string, all []*rule.Rule) (*Config, error) {
	var root yaml.Node
	if err := root.Encode(settings); err != nil {
		return nil, err
	}
	return decode(&root, dir, all)
}

func parse(file string, data []byte, all []*rule.Rule) (*Config, error) {
	var root *yaml.Node
	for dec := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := dec.Decode(&doc); {
		case errors.Is(err, io.EOF):
			c, err := decode(root, filepath.Dir(file), all)
			if bad, ok := errors.AsType[*valueError](err); ok {
				err = fmt.Errorf("%s:%d: %w", file, bad.line, bad)
			}
			return c, err
		case err != nil:
			return nil, fmt.Errorf("%s: %w", file, err)
		case isNull(doc.Content[0]):
		case root != nil:
			return nil, fmt.Errorf("%s:%d: want one YAML document, found a second", file, doc.Line)
		default:
			root = doc.Content[0]
		}
	}
}

func decode(root *yaml.Node, dir string, all []*rule.Rule) (*Config, error) {
	c := Default(dir, all)
	if root == nil {
		return c, nil
	}
	var enabled, disabled []*rule.Rule
	rules := func(into *[]*rule.Rule) reader {
		return list(into, func(r **rule.Rule) reader {
			return text(func(name string) (err error) { *r, err = Lookup(all, name); return err })
		})
	}
	err := object(keys{
		"rules":       rules(&enabled),
		"disable":     rules(&disabled),
		"strict":      boolean(&c.Strict),
		"tests":       boolean(&c.Tests),
		"tags":        list(&c.Tags, word),
		"exclude":     list(&c.exclude, pathGlob),
		"baseline":    c.path(&c.Baseline),
		"fix-timeout": duration(&c.FixTimeout),
		"catalog": object(keys{
			"funcs":       list(&c.Catalog.Entries, catalogEntry),
			"key-headers": list(&c.Catalog.KeyHeaders, word),
			"safe-posts":  list(&c.Catalog.SafePosts, glob),
		}),
		"mesh":     c.path(&c.Mesh),
		"services": table(&c.Services, word),
		"values":   table(&c.Values, quantity),
	}).read(root)
	if err != nil {
		return nil, err
	}
	c.Rules = slices.DeleteFunc(slices.Clone(all), func(r *rule.Rule) bool {
		return enabled != nil && !slices.Contains(enabled, r) || slices.Contains(disabled, r)
	})
	if len(c.Rules) == 0 && disabled != nil {
		return nil, &valueError{root.Line, "disable: no rule is left to run"}
	}
	return c, nil
}

var funcName = regexp.MustCompile(`^[^\s()*]+\.[\pL_][\pL\pN_]*$`)

func catalogEntry(e *catalog.Entry) reader {
	return func(n *yaml.Node) error {
		var timeout time.Duration
		err := object(keys{
			"func": text(func(name string) error {
				if e.Func = name; !funcName.MatchString(name) {
					return fmt.Errorf("want import/path.Func or import/path.Type.Method, found %q", name)
				}
				return nil
			}),
			"remote":   boolean(&e.Remote),
			"attempts": count(&e.Attempts),
			"timeout":  duration(&timeout),
		}).read(n)
		e.Timeout = float64(timeout)
		switch {
		case err != nil:
			return err
		case e.Func == "":
			return errors.New("the entry has no func")
		case *e == catalog.Entry{Func: e.Func}:
			return fmt.Errorf("the entry for %s needs remote, attempts or timeout", e.Func)
		}
		return nil
	}
}

func (c *Config) path(into *string) reader {
	return text(func(name string) error {
		if *into = filepath.FromSlash(name); !filepath.IsAbs(*into) {
			*into = filepath.Join(c.Dir, *into)
		}
		return nil
	})
}

func glob(into *string) reader {
	return text(func(s string) error {
		if *into = s; !doublestar.ValidatePattern(s) {
			return fmt.Errorf("%q is not a valid glob", s)
		}
		return nil
	})
}

// pathGlob reads a glob as .gitignore does: one with no slash before its end
// matches at any depth.
func pathGlob(into *string) reader {
	return func(n *yaml.Node) error {
		if err := glob(into)(n); err != nil {
			return err
		}
		if !strings.Contains(strings.TrimSuffix(*into, "/"), "/") {
			*into = "**/" + *into
		}
		*into = strings.TrimSuffix(strings.TrimPrefix(path.Clean(*into), "/"), "/...")
		return nil
	}
}

// quantity reads a number, or a duration as nanoseconds.
func quantity(into *float64) reader {
	return func(n *yaml.Node) error {
		if v, err := strconv.ParseFloat(n.Value, 64); err == nil && !math.IsNaN(v) && !math.IsInf(v, 0) {
			*into = v
			return nil
		}
		d, err := time.ParseDuration(n.Value)
		if *into = float64(d); err != nil {
			return want("a number, or a duration such as 5s", n)
		}
		return nil
	}
}
