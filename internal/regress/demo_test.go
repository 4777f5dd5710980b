package regress

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/reslint/reslint/analyzers"
	"github.com/reslint/reslint/internal/driver"
)

func TestDemoHasTheFiveCoreFaultsAndNoOther(t *testing.T) {
	dir := inRepo(t, "examples/shop")
	var got []string
	for _, f := range analyse(t, driver.Options{Dir: dir}).Findings {
		got = append(got, relative(dir, f.Pos.File)+" "+label(f))
	}
	want := []string{
		"checkout/checkout.go layeredretry",
		"main.go sharedbreaker",
		"payments/payments.go nonidempotentretry",
		"rates/rates.go notimeout",
		"stock/stock.go nojitter",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func readme(t *testing.T) string {
	text, err := os.ReadFile(inRepo(t, "README.md"))
	check(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestReadmeShowsRealOutput(t *testing.T) {
	page := readme(t)
	args := regexp.MustCompile(`go run \./cmd/reslint ([^#\n]*)`).FindStringSubmatch(page)
	sample := regexp.MustCompile("(?s)```\n(examples/shop/.*?)```").FindStringSubmatch(page)
	if args == nil || sample == nil {
		t.Fatal("README.md lacks the demo's command or its output")
	}
	out, _ := run(t, 1, "reslint", strings.Fields(args[1])...)
	for finding := range strings.SplitSeq(sample[1], "\n\n") {
		if !strings.Contains(out, finding) {
			t.Errorf("README.md shows:\n%s\nbut the output is:\n%s", finding, out)
		}
	}
}

func TestReadmeLinksEachRuleAndPage(t *testing.T) {
	dir, page := inRepo(t, "."), readme(t)
	pages, err := filepath.Glob(filepath.Join(dir, "docs", "*.md"))
	check(t, err)
	for _, r := range analyzers.Rules {
		pages = append(pages, "docs/rules/"+r.Name+".md")
	}
	for _, path := range pages {
		if path = relative(dir, path); !strings.Contains(page, "("+path+")") {
			t.Errorf("README.md has no link to %s", path)
		}
	}
}
