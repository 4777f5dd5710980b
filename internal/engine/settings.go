package engine

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/reslint/reslint/docs/rules"
	"github.com/reslint/reslint/internal/baseline"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/fix"
	"github.com/reslint/reslint/internal/rule"
)

// Settings are a configuration and the baseline that it names.
type Settings struct {
	*config.Config
	accepted []baseline.Entry
	runtime  bool // fixes may use reslint's runtime
}

// FindSettings reads the configuration file of the module at root, if it has one.
func FindSettings(root string) (*Settings, error) {
	c, err := config.Find(root, allRules())
	if err != nil {
		return nil, err
	}
	return newSettings(c, root)
}

// DecodeSettings reads the keys of a configuration file from decoded JSON.
func DecodeSettings(keys any, root string) (*Settings, error) {
	c, err := config.FromSettings(keys, root, allRules())
	if err != nil {
		return nil, err
	}
	return newSettings(c, root)
}

func newSettings(c *config.Config, root string) (*Settings, error) {
	s := &Settings{Config: c, runtime: requiresRuntime(root)}
	c.Rules = slices.DeleteFunc(c.Rules, func(r *rule.Rule) bool { return r.Check == nil })
	if c.Baseline != "" {
		b, err := baseline.Load(c.Baseline)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("the baseline %s does not exist: make it with reslint -write-baseline", c.Baseline)
		} else if err != nil {
			return nil, err
		}
		s.accepted = b.Entries
	}
	return s, nil
}

// Digest changes with the settings, and not with the folder of the checkout.
// Drivers add it to their cache keys.
func (s *Settings) Digest() string {
	plain := *s.Config
	plain.Dir, plain.Baseline, plain.Mesh, plain.Rules = "", "", "", nil
	text := fmt.Appendf(nil, "%#v %q %v", plain, s.accepted, s.runtime)
	for _, r := range s.Rules {
		text = append(text, r.Name...)
	}
	return fmt.Sprintf("%.12x", sha256.Sum256(text))
}

// requiresRuntime reports whether the module at root may import reslint's runtime.
func requiresRuntime(root string) bool {
	data, _ := os.ReadFile(filepath.Join(root, "go.mod")) // without one it requires nothing
	mod, err := modfile.ParseLax("go.mod", data, nil)
	return err == nil && slices.ContainsFunc(mod.Require, func(r *modfile.Require) bool { return r.Mod.Path == fix.RuntimeModule })
}

// linked holds the rules whose analyzers are in this program.
var linked = map[string]*rule.Rule{}

// allRules returns every rule that settings and directives may name. One that
// is not in this program has no Check.
func allRules() []*rule.Rule {
	pages, _ := fs.Glob(rules.Pages, "*.md") // the pattern is valid
	var all []*rule.Rule
	for _, page := range pages {
		name := strings.TrimSuffix(page, ".md")
		if r := linked[name]; r != nil {
			all = append(all, r)
		} else {
			all = append(all, &rule.Rule{Name: name})
		}
	}
	return all
}
