package cli

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reslint/reslint/analyzers"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ignore"
	"github.com/reslint/reslint/internal/report"
)

// analysis is what the driver found in all the targets.
type analysis struct {
	*targets
	options  []driver.Options  // one for each unit
	results  []*driver.Result  // one for each unit
	findings []finding.Finding // strict ones too, but none that is ignored or excluded
	ignored  int
	errors   []report.Error
}

// analyse runs the driver on each unit. adjust, if not nil, may change its options.
func (a *app) analyse(ctx context.Context, t *targets, adjust func(*driver.Options)) (*analysis, error) {
	beyond, err := a.beyond(t)
	if err != nil {
		return nil, err
	}
	progress, stop := a.progress()
	defer stop()
	an := &analysis{targets: t}
	for _, u := range t.units {
		opts := driver.Options{
			Dir: u.dir, Patterns: u.patterns, Tags: strings.Join(a.config.Tags, ","), Tests: a.config.Tests,
			Eval: a.config.Eval(), Extend: beyond, Rules: a.config.Rules, Progress: progress,
		}
		if adjust != nil {
			adjust(&opts)
		}
		// The go command refuses a module that the go.work above it leaves out.
		if err := os.Setenv("GOWORK", u.work); err != nil {
			return nil, err
		}
		res, err := driver.Run(ctx, opts)
		if err != nil {
			return nil, err
		}
		an.options, an.results = append(an.options, opts), append(an.results, res)
		if err := a.addFindings(an, u, res); err != nil {
			return nil, err
		}
	}
	a.addErrors(an)
	slices.SortFunc(an.findings, finding.Compare)
	return an, nil
}

// addFindings applies ignore directives and excluded paths.
func (a *app) addFindings(an *analysis, u *unit, res *driver.Result) error {
	own, err := ignore.Read(res.Files)
	if err != nil {
		return err
	}
	// A step of the evidence may lie in a package that was not asked for.
	var others []string
	for _, f := range res.Findings {
		for _, p := range ignore.Places(f) {
			if !an.analysed(p.File) && !slices.Contains(others, p.File) {
				others = append(others, p.File)
			}
		}
	}
	elsewhere, err := ignore.Read(others)
	if err != nil {
		return err
	}
	kept := slices.Concat(own, elsewhere).Apply(res.Findings)
	an.ignored += len(res.Findings) - len(kept)
	kept = append(kept, own.Malformed(analyzers.Rules)...)
	if u.whole() && len(res.Errors) == 0 { // else a directive may serve a finding that is out of sight
		kept = append(kept, own.Unused(a.config.Rules, res.Findings)...)
	}
	an.findings = append(an.findings, slices.DeleteFunc(kept, func(f finding.Finding) bool { return a.config.Excluded(f.Pos.File) })...)
	return nil
}

// addErrors keeps the errors that concern the targets. If files were named and
// their packages were analysed, a broken package elsewhere does not.
func (a *app) addErrors(an *analysis) {
	missed := slices.IndexFunc(an.files, func(file string) bool { return !an.analysed(file) && !a.config.Excluded(file) })
	for i, res := range an.results {
		for _, e := range res.Errors {
			switch {
			case e.Pos.IsValid() && a.config.Excluded(e.Pos.File):
			case an.files != nil && missed < 0 && !slices.ContainsFunc(an.files, func(file string) bool { return filepath.Dir(file) == filepath.Dir(e.Pos.File) }):
			case e.Pos.IsValid():
				an.errors = append(an.errors, report.Error{Pos: e.Pos, Message: e.Message})
			case slices.Contains(an.units[i].patterns, e.Package) && !strings.ContainsAny(e.Package, "./"):
				an.errors = append(an.errors, report.Error{Message: e.Error() + "; reslint -help lists the commands"})
			default:
				an.errors = append(an.errors, report.Error{Message: e.Error()})
			}
		}
	}
	if missed >= 0 && an.errors == nil {
		an.errors = append(an.errors, report.Error{Message: an.files[missed] + " is in no package that the go command builds"})
	}
}

// analysed reports whether a file is in a matching package that was analysed.
func (an *analysis) analysed(file string) bool {
	return slices.ContainsFunc(an.results, func(res *driver.Result) bool {
		_, ok := slices.BinarySearch(res.Files, file)
		return ok
	})
}
