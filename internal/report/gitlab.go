package report

import "io"

// writeGitLab writes a GitLab Code Quality report.
func writeGitLab(w io.Writer, r *Report) error {
	issues := []object{}
	for i, fingerprint := range r.fingerprints() {
		f := r.Findings[i]
		issues = append(issues, object{
			"check_name":  f.Rule,
			"description": headline(f) + " (" + f.Rule + ")",
			"fingerprint": fingerprint,
			"severity":    level(f, "major", "minor"),
			"location":    object{"path": r.repoPath(f.Pos.File), "lines": object{"begin": f.Pos.Line}},
		})
	}
	return encodeJSON(w, issues)
}
