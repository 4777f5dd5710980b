package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/project"
	"github.com/reslint/reslint/internal/resmap"
)

const mapUsage = `reslint map shows what happens when each dependency goes down.

Usage:
  reslint map [flags] [packages | files]

Exit code: 0 mapped, 2 could not analyse.
`

// drawMap prints the call paths that run through the targets.
func (a *app) drawMap(ctx context.Context, args []string) (int, error) {
	f := newFlags(project.Name+" map", mapUsage)
	format := f.String("format", "text", "write the map in this `format`: "+choices(resmap.Formats))
	args, err := f.parse(args, a.stdout)
	if err != nil {
		return 0, err
	}
	write, ok := resmap.Formats[*format]
	if !ok {
		return 0, fmt.Errorf("unknown format %q (the formats are %s)", *format, choices(resmap.Formats))
	}
	if err := a.configure(f); err != nil {
		return 0, err
	}
	t, err := a.resolve(args)
	if err != nil {
		return 0, err
	}
	an, err := a.analyse(ctx, t, func(opts *driver.Options) { opts.NeedPaths = true })
	if err != nil {
		return 0, err
	}

	asked := func(f callpath.Frame) bool {
		return f.Own && an.analysed(f.Pos.File) && !a.config.Excluded(f.Pos.File) && (an.files == nil || slices.Contains(an.files, f.Pos.File))
	}
	in := resmap.Input{Dir: a.start, Findings: finding.Gather((&sieve{config: a.config}).sift(an).shown), Errors: an.errors}
	for _, res := range an.results {
		in.Roots, in.Spent = in.Roots+res.Roots, in.Spent+len(res.Spent)
		for _, p := range res.Eval.Paths {
			if !p.MaybeLocal && slices.ContainsFunc(p.Stack, asked) {
				in.Paths = append(in.Paths, p)
			}
		}
	}
	if err := write(a.stdout, resmap.New(in)); err != nil {
		return 0, err
	}
	if a.sayErrors(an); len(an.errors) > 0 {
		return exitFailed, nil
	}
	return exitClean, nil
}
