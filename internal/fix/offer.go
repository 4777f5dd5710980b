package fix

import "github.com/reslint/reslint/internal/finding"

// Offer fills in the Fix of each finding that has one. Unlike Suggest's, its
// edits may be in any of the packages.
func Offer(findings []finding.Finding, packages []Package, opts Options) {
	prog := &program{packages: packages}
	for i := range findings {
		if findings[i].Fix == nil {
			findings[i].Fix = first(&findings[i], prog, opts)
		}
	}
}
