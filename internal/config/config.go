// Package config reads .reslint.yaml, and the same keys from the settings of
// the golangci-lint plugin.
package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/eval"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/source"
)

// maxSize is the limit on a configuration file, in MiB.
const maxSize = 1

// Config is a checked configuration. Its paths are absolute.
type Config struct {
	Dir        string       // that the paths and globs in the file start from
	Rules      []*rule.Rule // those to run
	Strict     bool
	Tests      bool
	Tags       []string
	Baseline   string
	FixTimeout time.Duration // the timeout that fixes write
	Catalog    catalog.Custom
	Mesh       string             // folder of service mesh manifests
	Services   map[string]string  // main packages by host
	Values     map[string]float64 // durations are in nanoseconds

	exclude []string
}

// Default returns the configuration of a project that has no file.
func Default(dir string, all []*rule.Rule) *Config {
	return &Config{Dir: dir, Rules: all, FixTimeout: 30 * time.Second}
}

// Find reads the nearest configuration file in dir or above it. Without one it
// returns the default. all is every rule there is.
func Find(dir string, all []*rule.Rule) (*Config, error) {
	switch found := source.FindUp(dir, ".reslint.yaml", ".reslint.yml"); len(found) {
	case 0:
		return Default(dir, all), nil
	case 1:
		return Load(found[0], all)
	default:
		return nil, fmt.Errorf("found both %s: keep one", strings.Join(found, " and "))
	}
}

// Load reads a configuration file.
func Load(file string, all []*rule.Rule) (*Config, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	data, err := source.ReadDocument(file, maxSize)
	if err != nil {
		return nil, err
	}
	return parse(file, data, all)
}

// Eval returns the options that the configuration gives the evaluator.
func (c *Config) Eval() eval.Options {
	return eval.Options{Values: c.Values, Custom: c.Catalog, Answers: len(c.Services) > 0}
}

// Excluded reports whether findings in a file are to be left out.
func (c *Config) Excluded(file string) bool {
	rel, err := filepath.Rel(c.Dir, file)
	return err == nil && slices.ContainsFunc(c.exclude, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob+"/**", filepath.ToSlash(rel)) || doublestar.MatchUnvalidated(glob, filepath.ToSlash(rel))
	})
}

// Lookup returns the rule that has a name.
func Lookup(all []*rule.Rule, name string) (*rule.Rule, error) {
	var names []string
	for _, r := range all {
		if r.Name == name {
			return r, nil
		}
		names = append(names, r.Name)
	}
	return nil, fmt.Errorf("unknown rule %q (the rules are %s)", name, strings.Join(names, ", "))
}

// Select returns the rules in a list with commas between, in the order of all.
func Select(all []*rule.Rule, list string) ([]*rule.Rule, error) {
	var chosen []*rule.Rule
	for _, name := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		r, err := Lookup(all, name)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, r)
	}
	if chosen == nil {
		return nil, errors.New("no rule is named")
	}
	return slices.DeleteFunc(slices.Clone(all), func(r *rule.Rule) bool { return !slices.Contains(chosen, r) }), nil
}
