//reslint:package github.com/reslint/reslint/runtime/bulkhead

// Package bulkhead is reslint's own. It limits how many calls run at once.
package bulkhead

import (
	"context"

	"../retry"
	"reslint/model"
)

var ErrFull error = &retry.Refusal{}

type Bulkhead struct{ limit int }

func New(limit int) *Bulkhead { return &Bulkhead{limit} }

func (b *Bulkhead) Acquire() (any, error) {
	model.Gate(b.limit)
	return model.Unknown[any](), model.Local()
}

func (b *Bulkhead) Do(ctx context.Context, f func(context.Context) error) error {
	model.Gate(b.limit)
	return f(ctx)
}
