package notimeout

import "github.com/reslint/reslint/internal/engine"

// Analyzer is the check, for go/analysis drivers.
var Analyzer = engine.Analyzer(Rule)
