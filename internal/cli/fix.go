package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/google/renameio/v2/maybe"
	"golang.org/x/sync/errgroup"

	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/fix"
	"github.com/reslint/reslint/internal/report"
)

// carriesFixes holds the formats that have a place for a finding's fix.
var carriesFixes = map[string]bool{"json": true, "rdjson": true, "sarif": true}

// fixFlags are the flags of the main command that ask for fixes.
type fixFlags struct{ fix, diff, runtime bool }

func (x *fixFlags) register(f *flags) {
	f.BoolVar(&x.fix, "fix", false, "apply the fixes, and report the findings that remain")
	f.BoolVar(&x.diff, "diff", false, "print the fixes as a patch, and change nothing")
	f.BoolVar(&x.runtime, "runtime", false, "with -fix or -diff, let fixes use reslint's runtime, and add it to go.mod")
}

// checkFixFlags rejects flags that do not go together.
func (f *lintFlags) checkFixFlags() error {
	switch {
	case f.runtime && !f.fix && !f.diff:
		return errors.New("-runtime needs -fix or -diff")
	case f.writeBaseline != "" && (f.fix || f.diff):
		return errors.New("-write-baseline does not go with -fix or -diff: fix first, then record what remains")
	case f.diff && f.format != "text":
		return errors.New("-diff prints a patch, so it takes no -format")
	}
	return nil
}

// offerFixes fills in the fixes of findings from an analysis that kept its paths.
func (a *app) offerFixes(ctx context.Context, an *analysis, findings []finding.Finding) error {
	for i, u := range an.units {
		if len(findings) > 0 {
			view, err := a.view(ctx, u, an.options[i], nil, an.results[i])
			if err != nil {
				return err
			}
			view.Offer(findings)
		}
	}
	return nil
}

// view gives fixes their view of a unit under an overlay. res is its analysis, if there is one already.
func (a *app) view(ctx context.Context, u *unit, opts driver.Options, overlay map[string][]byte, res *driver.Result) (*fix.View, error) {
	if err := os.Setenv("GOWORK", u.work); err != nil {
		return nil, err
	}
	read := func(name string) ([]byte, error) {
		if text, ok := overlay[name]; ok {
			return text, nil
		}
		return os.ReadFile(name)
	}
	opts.Overlay, opts.Progress = overlay, nil
	// An edit concerns the callers in all packages, not only in those asked for.
	whole := opts
	whole.Patterns = slices.Clone(u.patterns)
	for _, module := range u.modules {
		whole.Patterns = append(whole.Patterns, u.pattern(module)+"/...")
	}
	var running errgroup.Group // the evaluator leaves the other cores free
	if res == nil {
		running.Go(func() (err error) {
			res, err = driver.Run(ctx, opts)
			return err
		})
	}
	sources, broken, err := driver.Check(ctx, whole)
	if err = cmp.Or(err, running.Wait()); err != nil {
		return nil, err
	}
	view := &fix.View{
		Findings: slices.DeleteFunc(slices.Clone(res.Findings), func(f finding.Finding) bool { return f.Strict && !a.config.Strict }),
		Options:  fix.Options{Timeout: a.config.FixTimeout, Paths: res.Eval.Paths},
		Editable: func(file string) bool {
			_, analysed := slices.BinarySearch(res.Files, file)
			info, err := os.Lstat(file)
			return analysed && err == nil && info.Mode().IsRegular() && !a.config.Excluded(file) && u.owns(file)
		},
	}
	view.Options.Runtime = !slices.ContainsFunc(u.modules, func(module string) bool {
		text, _ := read(filepath.Join(module, "go.mod"))
		return !fix.RequiresRuntime(text)
	})
	for _, e := range slices.Concat(broken, res.Errors) {
		view.Errors = append(view.Errors, e.Pos)
	}
	for _, s := range sources {
		view.Packages = append(view.Packages, fix.Package{Fset: s.Fset, Files: s.Files, Types: s.Types, Info: s.Info, ReadFile: read})
	}
	return view, nil
}

// owns reports whether a file is in one of the unit's modules, and not vendored.
func (u *unit) owns(file string) bool {
	return slices.ContainsFunc(u.modules, func(module string) bool {
		return within(module, file) && !within(filepath.Join(module, "vendor"), file)
	})
}

// repair works out the fixes for the findings that a sieve lets through, and
// returns them with those findings.
func (a *app) repair(ctx context.Context, t *targets, s *sieve, addRuntime bool) (*fix.Repair, []finding.Finding, error) {
	all := &fix.Repair{Before: map[string][]byte{}, After: map[string][]byte{}}
	required := map[string][]byte{} // go.mod and go.sum, with the runtime
	for _, u := range t.units {
		for _, module := range u.modules {
			if addRuntime {
				if err := fix.RequireRuntime(ctx, module, all.Before, required); err != nil {
					return nil, nil, err
				}
			}
		}
	}
	an, err := a.analyse(ctx, t, func(o *driver.Options) { o.NeedPaths = true })
	if err != nil {
		return nil, nil, err
	}
	if len(an.errors) > 0 {
		a.sayErrors(an)
		return nil, nil, errors.New("nothing was fixed, as some code could not be analysed")
	}
	shown := s.sift(an).shown
	wanted := func(f finding.Finding) bool {
		return slices.ContainsFunc(shown, func(g finding.Finding) bool { return finding.Compare(f, g) == 0 })
	}
	progress, stop := a.progress()
	defer stop()
	for i, u := range t.units {
		if !slices.ContainsFunc(an.results[i].Findings, wanted) {
			continue
		}
		view, err := a.view(ctx, u, an.options[i], required, an.results[i])
		if err != nil {
			return nil, nil, err
		}
		r, err := view.Repair(wanted, func(edited map[string][]byte) (*fix.View, error) {
			if progress != nil {
				progress("checking fixes")
			}
			overlay := maps.Clone(required)
			maps.Copy(overlay, edited)
			return a.view(ctx, u, an.options[i], overlay, nil)
		})
		if err != nil {
			return nil, nil, err
		}
		maps.Copy(all.Before, r.Before)
		maps.Copy(all.After, r.After)
		all.Fixed = append(all.Fixed, r.Fixed...)
	}
	// A requirement that no fix uses would be dropped by the next go mod tidy.
	for name, text := range required {
		for file, code := range all.After {
			if within(filepath.Dir(name), file) && bytes.Contains(code, []byte(`"`+fix.RuntimeModule+"/")) {
				all.After[name] = text
			}
		}
	}
	return all, shown, nil
}

// printFixes writes the fixes as a patch.
func (a *app) printFixes(r *fix.Repair, findings []finding.Finding) (int, error) {
	for _, name := range slices.Sorted(maps.Keys(r.After)) {
		old, path := "a/"+report.Path(a.start, name), "b/"+report.Path(a.start, name)
		if r.Before[name] == nil {
			old = "/dev/null"
		}
		if strings.Contains(path, " ") { // else patch takes the name to end at the space
			old, path = old+"\t", path+"\t"
		}
		if _, err := fmt.Fprint(a.stdout, udiff.Unified(old, path, string(r.Before[name]), string(r.After[name]))); err != nil {
			return 0, err
		}
	}
	a.sayFixes(r, findings, "can fix")
	return min(len(findings), exitFindings), nil
}

// writeFixes saves the fixes, unless a file has changed since it was read.
func (a *app) writeFixes(ctx context.Context, r *fix.Repair, findings []finding.Finding) error {
	names := slices.Sorted(maps.Keys(r.After))
	for _, name := range names {
		if now, _ := os.ReadFile(name); !bytes.Equal(now, r.Before[name]) {
			return fmt.Errorf("nothing was fixed, as %s changed meanwhile: run reslint again", name)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for i, name := range names {
		// A file that exists keeps its mode.
		if err := maybe.WriteFile(name, r.After[name], 0o644); err != nil {
			for _, written := range names[:i] {
				err = errors.Join(err, maybe.WriteFile(written, r.Before[written], 0o644))
			}
			return fmt.Errorf("nothing was fixed: %w", err)
		}
	}
	a.sayFixes(r, findings, "fixed")
	return nil
}

func (a *app) sayFixes(r *fix.Repair, findings []finding.Finding, verb string) {
	for _, f := range r.Fixed {
		a.say("%s:%d: %s: %s", f.Pos.File, f.Pos.Line, f.Rule, f.Fix.Title)
	}
	fixed := func(f finding.Finding) bool {
		return slices.ContainsFunc(r.Fixed, func(g finding.Finding) bool { return finding.Compare(f, g) == 0 })
	}
	all, left := len(finding.Gather(findings)), len(finding.Gather(slices.DeleteFunc(slices.Clone(findings), fixed)))
	if all > 0 {
		a.say("%s %d of %s, in %s; %d left to fix by hand", verb, all-left, plural(all, "finding"), plural(len(r.After), "file"), left)
	}
}
