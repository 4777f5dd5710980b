package spentretry_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reslint/reslint/analyzers/spentretry"
)

func TestAnalyzer(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), spentretry.Analyzer, "./...")
}
