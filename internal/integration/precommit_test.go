package integration

import (
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/project"
)

func TestPreCommit(t *testing.T) {
	u := newUser(t, "pre-commit")
	u.write(".pre-commit-config.yaml", strings.Replace(u.snippet("pre-commit.md", "repos:"), project.URL, u.repo, 1))
	u.write("old/old.go", faulty)
	u.sh(0, "git add old .pre-commit-config.yaml; git commit -q -m old; pre-commit install")

	// A commit is refused for its own faults, in any module, and not for old ones.
	u.write("nested é/go.mod", "module example.com/nested\n\ngo 1.26\n")
	u.write("nested é/a b.go", faulty)
	u.write("testdata/broken.go", "not Go")
	u.write("shop_test.go", "package shop\n")
	out := u.sh(1, "git add .; git commit -m faults")
	u.match(out, `^shop.go:10:\d+: .* \(notimeout\)$`)
	u.match(out, `^nested é/a b.go:10:`)
	u.match(out, "2 findings in 2 files")

	u.match(u.sh(1, "pre-commit try-repo '"+u.repo+"' reslint-fix"), "files were modified by this hook")
	u.match(u.read("nested é/a b.go"), "Timeout:")
	if u.read("old/old.go") != faulty {
		t.Error("a file that was not staged was changed")
	}
	u.match(u.sh(0, "go build; git commit -a -m mended"), `^reslint\.+Passed$`)
}
