package integration

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestManual(t *testing.T) {
	u := newUser(t)
	u.install()

	page := u.read(filepath.Join(u.repo, "docs", "cli.md"))
	for _, m := range regexp.MustCompile(`(?m)^  (-[\w-]+)`).FindAllStringSubmatch(u.sh(0, "reslint -help"), -1) {
		if !strings.Contains(page, "`"+m[1]) {
			t.Errorf("docs/cli.md lacks %s", m[1])
		}
	}

	u.write(".reslint.yaml", u.snippet("configuration.md", "catalog:"))
	u.match(u.sh(1, u.snippet("adoption.md", "-new-from-rev")), `\(notimeout\)$`)
	u.match(u.sh(0, u.snippet("adoption.md", "-write-baseline")), "1 in the baseline")

	ignored := strings.ReplaceAll(u.snippet("adoption.md", "//reslint:ignore"), "exports", "client")
	u.write("shop.go", strings.Replace(faulty, "var client = &http.Client{}\n", ignored, 1))
	u.match(u.sh(0, "reslint"), "1 ignored")
}
