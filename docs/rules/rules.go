// Package rules embeds the manual page of each rule, so that `reslint explain`
// and the docs cannot drift apart.
package rules

import "embed"

// Pages holds NAME.md for each rule.
//
//go:embed *.md
var Pages embed.FS
