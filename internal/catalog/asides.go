package catalog

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	harnesses   = []string{"github.com/ory/dockertest", "github.com/testcontainers/", "github.com/cucumber/godog", "github.com/onsi/ginkgo", "github.com/onsi/gomega"}
	testSupport = regexp.MustCompile(`/((e2e|mock|fake)[a-z_]*|tests?|testing|[a-z]*test_?(utils?|helpers?|support|kit|env|lib|tools|suite|framework))$|/(tests?|e2e)/[^/]+$|/tests?/(integration|e2e)/`)
	testFolder  = regexp.MustCompile(`^(v\d+/)?(integration|acceptance)(/|$)|(^|/)(e2e|test_?(utils?|helpers?|support))/`)
	examples    = regexp.MustCompile(`/_?(examples?|samples?|demos?)(/|$)`)
)

// IsForTests reports whether a function is of a framework or harness that only tests use.
func IsForTests(function string) bool {
	return slices.ContainsFunc(harnesses, func(path string) bool { return strings.HasPrefix(function, path) })
}

// SupportsTests reports whether a package is named as one that only tests import.
func SupportsTests(pkg string) bool {
	// A host, an owner and a name come first.
	below := strings.SplitN(pkg, "/", 4)
	return testSupport.MatchString(pkg) || len(below) == 4 && testFolder.MatchString(below[3]) || path.Base(pkg) == path.Base(path.Dir(pkg))+"test" // as in net/http/httptest
}

// IsExample reports whether a package is in a folder of examples.
func IsExample(pkg string) bool { return examples.MatchString(pkg) }
