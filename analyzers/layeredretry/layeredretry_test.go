package layeredretry_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reslint/reslint/analyzers/layeredretry"
)

func TestAnalyzer(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), layeredretry.Analyzer, "./...")
}
