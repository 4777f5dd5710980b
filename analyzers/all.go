package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/analyzers/blindretry"
	"github.com/reslint/reslint/analyzers/deadbreaker"
	"github.com/reslint/reslint/analyzers/layeredretry"
	"github.com/reslint/reslint/analyzers/lostdeadline"
	"github.com/reslint/reslint/analyzers/nobackoff"
	"github.com/reslint/reslint/analyzers/nojitter"
	"github.com/reslint/reslint/analyzers/nonidempotentretry"
	"github.com/reslint/reslint/analyzers/notimeout"
	"github.com/reslint/reslint/analyzers/sharedbreaker"
	"github.com/reslint/reslint/analyzers/spentretry"
	"github.com/reslint/reslint/analyzers/timebudget"
	"github.com/reslint/reslint/analyzers/unboundedfanout"
	"github.com/reslint/reslint/analyzers/unboundedretry"
	"github.com/reslint/reslint/internal/engine"
	"github.com/reslint/reslint/internal/ignore"
)

// All holds the analyzer of each rule, for go/analysis drivers, and last the
// one that reports malformed ignore directives.
var All = []*analysis.Analyzer{
	notimeout.Analyzer,
	nojitter.Analyzer,
	nonidempotentretry.Analyzer,
	layeredretry.Analyzer,
	sharedbreaker.Analyzer,
	nobackoff.Analyzer,
	unboundedretry.Analyzer,
	blindretry.Analyzer,
	spentretry.Analyzer,
	lostdeadline.Analyzer,
	timebudget.Analyzer,
	deadbreaker.Analyzer,
	unboundedfanout.Analyzer,
	engine.Analyzer(ignore.Rule),
}
