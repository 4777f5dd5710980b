package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/project"
	"github.com/reslint/reslint/internal/report"
	"github.com/reslint/reslint/internal/source"
)

// lintFlags are the flags of the main command.
type lintFlags struct {
	*flags
	fixFlags
	format, rev, baseline, writeBaseline string
	version                              bool
}

func newLintFlags() *lintFlags {
	f := &lintFlags{flags: newFlags(project.Name, usage)}
	f.StringVar(&f.format, "format", "text", "write the report in this `format`: "+choices(report.Formats))
	f.StringVar(&f.rev, "new-from-rev", "", "show only the findings that touch what changed since the git `revision`")
	f.StringVar(&f.baseline, "baseline", "", "hide the findings that are recorded in `file`")
	f.StringVar(&f.writeBaseline, "write-baseline", "", "record the findings in `file`, in place of reporting them")
	f.BoolVar(&f.version, "version", false, "print the version")
	f.register(f.flags)
	return f
}

// lint is the main command: it analyses code and reports the findings.
func (a *app) lint(ctx context.Context, args []string) (int, error) {
	f := newLintFlags()
	args, err := f.parse(args, a.stdout)
	if err != nil {
		return 0, err
	}
	if f.version {
		_, err := fmt.Fprintln(a.stdout, project.Name, project.Version())
		return exitClean, err
	}
	write, ok := report.Formats[f.format]
	if !ok {
		return 0, fmt.Errorf("unknown format %q (the formats are %s)", f.format, choices(report.Formats))
	}
	if err := f.checkFixFlags(); err != nil {
		return 0, err
	}
	if err := a.configure(f.flags); err != nil {
		return 0, err
	}
	t, err := a.resolve(args)
	if err != nil {
		return 0, err
	}
	s, err := a.newSieve(ctx, f)
	if err != nil {
		return 0, err
	}
	if f.fix || f.diff {
		r, findings, err := a.repair(ctx, t, s, f.runtime)
		if err != nil {
			return 0, err
		}
		if f.diff {
			return a.printFixes(r, findings)
		}
		if err := a.writeFixes(ctx, r, findings); err != nil {
			return 0, err
		}
		// The lines that changed since the revision have moved.
		if s, err = a.newSieve(ctx, f); err != nil {
			return 0, err
		}
	}
	an, err := a.analyse(ctx, t, func(o *driver.Options) { o.NeedPaths = carriesFixes[f.format] })
	if err != nil {
		return 0, err
	}
	if f.writeBaseline != "" {
		return exitClean, a.record(an, s)
	}
	out := s.sift(an)
	if carriesFixes[f.format] {
		if err := a.offerFixes(ctx, an, out.shown); err != nil {
			return 0, err
		}
	}
	out.shown = finding.Gather(out.shown)
	return a.report(an, out, write)
}

// report writes the findings, then the errors and a summary.
func (a *app) report(an *analysis, out sifted, write report.Writer) (int, error) {
	r := &report.Report{Findings: out.shown, Errors: an.errors, Rules: withIgnore(a.config.Rules), Dir: a.start, Root: a.dir}
	if found := source.FindUp(a.dir, ".git"); found != nil {
		r.Root = filepath.Dir(found[0])
	}
	if err := write(a.stdout, r); err != nil {
		return 0, err
	}
	a.sayErrors(an)
	a.summarise(an, out)
	switch {
	case len(an.errors) > 0:
		return exitFailed, nil
	case len(out.shown) > 0:
		return exitFindings, nil
	}
	return exitClean, nil
}

// record brings the baseline up to date. Entries for the packages and rules
// that this run left out stay.
func (a *app) record(an *analysis, s *sieve) error {
	if len(an.errors) > 0 {
		a.sayErrors(an)
		return errors.New("the baseline was not written, as some code could not be analysed")
	}
	out := s.sift(an)
	if err := s.baseline.Update(out.shown, out.gone); err != nil {
		return err
	}
	a.say("%s holds %s: %d added, %d removed", s.baseline.Path, plural(len(s.baseline.Entries), "finding"), len(out.shown), len(out.gone))
	return nil
}
