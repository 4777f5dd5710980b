package cli

import (
	"context"
	"os"
	"strings"

	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/fix"
)

// carriesFixes holds the formats that have a place for a finding's fix.
var carriesFixes = map[string]bool{"json": true, "rdjson": true, "sarif": true}

// offerFixes fills in the fixes of findings from an analysis that kept its paths.
func (a *app) offerFixes(ctx context.Context, an *analysis, findings []finding.Finding) error {
	if len(findings) == 0 {
		return nil
	}
	for i, u := range an.units {
		if err := os.Setenv("GOWORK", u.work); err != nil {
			return err
		}
		sources, _, err := driver.Check(ctx, driver.Options{Dir: u.dir, Patterns: u.patterns, Tags: strings.Join(a.config.Tags, ","), Tests: a.config.Tests})
		if err != nil {
			return err
		}
		var packages []fix.Package
		for _, s := range sources {
			packages = append(packages, fix.Package{Fset: s.Fset, Files: s.Files, Types: s.Types, Info: s.Info, ReadFile: os.ReadFile})
		}
		fix.Offer(findings, packages, fix.Options{Timeout: a.config.FixTimeout, Paths: an.results[i].Eval.Paths})
	}
	return nil
}
