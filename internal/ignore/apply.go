package ignore

import (
	"fmt"
	"slices"

	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// Rule is the rule of the findings about directives. It checks no call paths.
var Rule = &rule.Rule{Name: "badignore", Doc: `# badignore

An ignore directive has no reason, names an unknown rule, or no longer silences anything.

Write the rule and the reason after the marker:

    //reslint:ignore notimeout the export may take hours

A directive covers the code that begins on its line or directly below it: a statement, a field or a whole
function. Above the package clause it covers the file. One that silences nothing is reported so that it
cannot hide a later fault: delete it.
`}

const usage = "write //" + marker + " RULE reason"

// silences reports whether d turns a rule off at p. Without a reason it does not.
func (d Directive) silences(rule string, p ir.Pos) bool {
	return d.Reason != "" && p.File == d.Pos.File && d.From <= p.Line && p.Line <= d.To && slices.Contains(d.Rules, rule)
}

// Apply returns the findings that are not silenced at their own line or at any
// step of their evidence. A silenced place among Related leaves that list only.
func (s Set) Apply(findings []finding.Finding) []finding.Finding {
	var kept []finding.Finding
	for _, f := range findings {
		silenced := func(p ir.Pos) bool {
			return slices.ContainsFunc(s, func(d Directive) bool { return d.silences(f.Rule, p) })
		}
		if !slices.ContainsFunc(Evidence(f), silenced) {
			f.Related = slices.DeleteFunc(slices.Clone(f.Related), silenced)
			kept = append(kept, f)
		}
	}
	return kept
}

// Malformed reports the directives that lack a rule or a reason, or name a
// rule that is not among all.
func (s Set) Malformed(all []*rule.Rule) []finding.Finding {
	var found []finding.Finding
	for _, d := range s {
		unknown := slices.IndexFunc(d.Rules, func(name string) bool { return !has(all, name) })
		switch {
		case len(d.Rules) == 0:
			found = append(found, d.fault("the directive names no rule, so it silences nothing", usage))
		case unknown >= 0:
			found = append(found, d.fault(fmt.Sprintf("the directive names the unknown rule %q", d.Rules[unknown]), usage+"; reslint explain lists the rules"))
		case d.Reason == "":
			found = append(found, d.fault("the directive gives no reason, so it silences nothing", usage))
		}
	}
	return found
}

// Unused reports the directives that name a rule that ran, and match none of
// its findings. These must be all the findings of the program, strict ones too.
func (s Set) Unused(ran []*rule.Rule, findings []finding.Finding) []finding.Finding {
	var found []finding.Finding
	for _, d := range s {
		for _, name := range d.Rules {
			matches := func(f finding.Finding) bool {
				return f.Rule == name && slices.ContainsFunc(Places(f), func(p ir.Pos) bool { return d.silences(name, p) })
			}
			if d.Reason != "" && has(ran, name) && !slices.ContainsFunc(findings, matches) {
				found = append(found, d.fault("the directive for "+name+" silences nothing, and could hide a later fault", "delete it, or move it to the line of the finding"))
			}
		}
	}
	return found
}

// Evidence returns the place of a finding and those of its steps.
func Evidence(f finding.Finding) []ir.Pos {
	places := []ir.Pos{f.Pos}
	for _, s := range f.Steps {
		places = append(places, s.Pos)
	}
	return places
}

// Places returns every place that a finding names.
func Places(f finding.Finding) []ir.Pos { return append(Evidence(f), f.Related...) }

func (d Directive) fault(message, advice string) finding.Finding {
	return finding.Finding{Rule: Rule.Name, Pos: d.Pos, Message: message, Advice: advice}
}

func has(rules []*rule.Rule, name string) bool {
	return slices.ContainsFunc(rules, func(r *rule.Rule) bool { return r.Name == name })
}
