package engine

import (
	"path"
	"slices"

	"github.com/reslint/reslint/internal/baseline"
	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/fix"
	"github.com/reslint/reslint/internal/ignore"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// judge decides which findings this package reports, and where.
func (j *job) judge(prog *program, directives ignore.Set, paths []*callpath.Path) (reports []report, claims []claim) {
	claimed := map[claim]bool{}
	inSight := slices.Clone(directives)
	for _, u := range prog.own {
		inSight = append(inSight, u.Directives...)
		for _, c := range u.Claims {
			claimed[c] = true
		}
	}
	// More callers can move a finding, so it is known by any of its places.
	findings := slices.DeleteFunc(rule.Run(j.Rules, paths), func(f finding.Finding) bool {
		return f.Strict && !j.Strict || slices.ContainsFunc(ignore.Places(f), func(p ir.Pos) bool { return claimed[claim{f.Rule, p}] })
	})
	for _, f := range findings {
		f.Pos.File = j.home.portable(f.Pos.File)
		claims = append(claims, claim{f.Rule, f.Pos})
	}
	for _, f := range finding.Gather(j.sift(inSight.Apply(findings))) {
		at := j.anchor(prog, f)
		if directives.Apply([]finding.Finding{{Rule: f.Rule, Pos: at}}) != nil && !j.Excluded(at.File) {
			r := j.report(f, at)
			r.fix = j.suggest(f, paths)
			reports = append(reports, r)
		}
	}
	return reports, claims
}

// suggest returns the fix for a finding, if it has one and lies in this package.
func (j *job) suggest(f finding.Finding, paths []*callpath.Path) *finding.Fix {
	if !j.holds(f.Pos) {
		return nil
	}
	pkg := fix.Package{Fset: j.Fset, Files: j.files, Types: j.Pkg, Info: j.TypesInfo, ReadFile: j.ReadFile}
	return fix.Suggest(&f, pkg, fix.Options{Timeout: j.FixTimeout, Runtime: j.runtime, Paths: paths})
}

// sift drops the findings that are in excluded files or in the baseline.
func (j *job) sift(findings []finding.Finding) []finding.Finding {
	for i := range findings {
		findings[i].Pos.File = j.home.actual(findings[i].Pos.File)
	}
	findings = slices.DeleteFunc(findings, func(f finding.Finding) bool { return j.Excluded(f.Pos.File) })
	if j.Baseline != "" {
		findings, _ = (&baseline.Baseline{Path: j.Baseline, Entries: j.accepted}).Match(findings)
	}
	return findings
}

// anchor returns the line of this package that a finding sits on. If the line
// to change is in an imported package, that is the call which leads into that
// package, or else any line that has a part in the fault.
func (j *job) anchor(prog *program, f finding.Finding) ir.Pos {
	places := []ir.Pos{f.Pos}
	target := j.home.packageOf(f.Pos.File)
	for _, p := range f.Paths {
		entered := slices.IndexFunc(p.Stack, func(frame callpath.Frame) bool { return path.Dir(frame.Pos.File) == target })
		for _, frame := range slices.Backward(p.Stack[:max(entered, 0)]) {
			places = append(places, frame.Pos)
		}
	}
	places = append(places, ignore.Places(f)...)
	for _, p := range f.Paths {
		for _, frame := range slices.Backward(p.Stack) {
			places = append(places, frame.Pos)
		}
	}
	// A callback that an imported package registers has no caller here.
	for _, p := range f.Paths {
		places = append(places, p.Client.Pos, p.Context.Pos)
		for _, r := range p.Retries {
			places = append(places, r.Setup)
		}
		for _, b := range p.Bounds {
			places = append(places, b.Pos)
		}
	}
	if i := slices.IndexFunc(places, j.holds); i >= 0 {
		return places[i]
	}
	return j.importLeadingTo(prog, target)
}

// importLeadingTo returns the import of a package, or else of one that imports it.
func (j *job) importLeadingTo(prog *program, target string) ir.Pos {
	ways := []string{target}
	for _, u := range prog.own {
		if slices.ContainsFunc(u.Imports, func(path string) bool { return slices.Contains(ways, path) }) {
			ways = append(ways, u.Path)
		}
	}
	for _, way := range ways {
		for i, f := range j.files {
			if spec := importOf(j.Pass, j.files[i:i+1], way); spec != nil {
				return position(j.Fset, f, spec.Pos())
			}
		}
	}
	return clause(j.Fset, j.files)
}
