// Package analyzers lists reslint's rules.
package analyzers

import "github.com/reslint/reslint/internal/rule"

// Rules holds every rule, the five core ones first.
var Rules = []*rule.Rule{}
