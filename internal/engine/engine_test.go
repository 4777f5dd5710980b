package engine

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

// The package has no module, and only the catalog says that it makes a remote call.
func TestPanicIsReported(t *testing.T) {
	dir, cleanup, err := analysistest.WriteFiles(map[string]string{
		"example.com/shop/shop.go": `package shop // want "internal error in reslint, so example.com/shop was not checked: example.com/shop:Order"

func send() error { return nil }

func Order() error { return send() }
`,
	})
	if err != nil {
		t.Fatal(err)
	}
	defer cleanup()

	broken := &rule.Rule{Name: "broken", Check: func(paths []*callpath.Path, _ func(finding.Finding)) { panic(paths[0].Func) }}
	c := config.Default(dir, []*rule.Rule{broken})
	c.Catalog.Entries = []catalog.Entry{{Func: "example.com/shop.send", Remote: true}}
	analysistest.Run(t, dir, Batch(&Settings{Config: c})[1], "example.com/shop")
}
