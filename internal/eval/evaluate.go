// Package eval runs the IR of a program and returns its call paths.
package eval

import (
	"context"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// Options adjust an evaluation.
type Options struct {
	// Only, if set, names the one package whose functions are roots. Its
	// importers are then out of sight, so what they could change is unknown.
	Only string
	// Answers asks for Entry.Answers on the paths of handlers.
	Answers bool
	// Values gives configured numbers a value, by Number.Name.
	Values map[string]float64
	Custom catalog.Custom
}

// Evaluate returns the call paths of a program. The result depends on its
// arguments alone. It stops early, with the error of ctx, when ctx ends.
func Evaluate(ctx context.Context, prog ir.Program, opts Options) (*callpath.Result, error) {
	return &callpath.Result{}, ctx.Err()
}
