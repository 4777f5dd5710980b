package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/reslint/reslint/internal/baseline"
	"github.com/reslint/reslint/internal/changes"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ignore"
	"github.com/reslint/reslint/internal/ir"
)

// A sieve decides which findings are shown.
type sieve struct {
	config   *config.Config
	allRules bool               // no flag narrowed the configured rules
	baseline *baseline.Baseline // or nil
	changes  *changes.Set       // or nil
}

// sifted is what passed a sieve, and an account of the rest.
type sifted struct {
	shown                 []finding.Finding
	accepted, old, strict int              // hidden by the baseline, by -new-from-rev, and for want of -strict
	gone                  []baseline.Entry // whose findings no longer occur
}

// newSieve reads the baseline and the change before the analysis, so that a
// mistake in either is told at once.
func (a *app) newSieve(ctx context.Context, f *lintFlags) (*sieve, error) {
	s := &sieve{config: a.config, allRules: !f.given("rules")}
	file := a.config.Baseline
	if f.given("baseline") {
		file = f.baseline
	}
	if f.writeBaseline != "" {
		file = f.writeBaseline
	}
	if file != "" {
		dir, err := realPath(filepath.Dir(file))
		if err != nil {
			return nil, err
		}
		file = filepath.Join(dir, filepath.Base(file))
		switch s.baseline, err = baseline.Load(file); {
		case errors.Is(err, fs.ErrNotExist) && f.writeBaseline != "":
			s.baseline = &baseline.Baseline{Path: file}
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("the baseline %s does not exist: make it with -write-baseline", file)
		case err != nil:
			return nil, err
		}
	}
	if f.given("new-from-rev") {
		var err error
		if s.changes, err = changes.Since(ctx, a.dir, f.rev); err != nil {
			return nil, fmt.Errorf("-new-from-rev: %w", err)
		}
	}
	return s, nil
}

func (s *sieve) sift(an *analysis) sifted {
	var out sifted
	named := func(f finding.Finding) bool {
		return an.files == nil || slices.ContainsFunc(ignore.Places(f), func(p ir.Pos) bool { return slices.Contains(an.files, p.File) })
	}
	fresh := an.findings
	if s.baseline != nil {
		fresh, out.gone = s.baseline.Match(an.findings)
		out.gone = slices.DeleteFunc(out.gone, func(e baseline.Entry) bool { return !s.covers(an, e) })
		out.accepted = len(an.findings) - len(fresh)
	}
	var likely []finding.Finding
	for _, f := range fresh {
		switch {
		case !named(f):
		case s.changes != nil && !slices.ContainsFunc(ignore.Places(f), s.changes.Touches):
			if !f.Strict || s.config.Strict {
				out.old++
			}
		case f.Strict && !s.config.Strict:
			likely = append(likely, f)
		default:
			out.shown = append(out.shown, f)
		}
	}
	out.strict = len(finding.Gather(likely))
	return out
}

// covers reports whether an analysis would have found an entry's finding, were
// it still there.
func (s *sieve) covers(an *analysis, e baseline.Entry) bool {
	file := s.baseline.File(e)
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		return true
	}
	if !an.analysed(file) || slices.ContainsFunc(an.results, func(res *driver.Result) bool { return len(res.Errors) > 0 }) {
		return false
	}
	if e.Rule == ignore.Rule.Name { // only a full run judges every directive
		return s.allRules && !slices.ContainsFunc(an.units, func(u *unit) bool { return !u.whole() })
	}
	_, err := config.Lookup(s.config.Rules, e.Rule)
	return err == nil
}
