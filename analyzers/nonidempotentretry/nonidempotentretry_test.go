package nonidempotentretry_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reslint/reslint/analyzers/nonidempotentretry"
)

func TestAnalyzer(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), nonidempotentretry.Analyzer, "./...")
}
