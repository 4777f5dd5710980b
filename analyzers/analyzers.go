// Package analyzers lists reslint's rules.
package analyzers

import (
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
	"github.com/reslint/reslint/internal/rule"
)

// Rules holds every rule, the five core ones first.
var Rules = []*rule.Rule{
	notimeout.Rule,
	nojitter.Rule,
	nonidempotentretry.Rule,
	layeredretry.Rule,
	sharedbreaker.Rule,
	nobackoff.Rule,
	unboundedretry.Rule,
	blindretry.Rule,
	spentretry.Rule,
	lostdeadline.Rule,
	timebudget.Rule,
	deadbreaker.Rule,
	unboundedfanout.Rule,
}
