//reslint:package golang.org/x/time/rate

// Package rate holds its caller back, so a loop with a limiter does not spin.
package rate

import (
	"context"
	"time"

	"reslint/model"
)

type Limiter struct{}

// Wait paces a loop by an amount that we do not follow.
func (*Limiter) Wait(ctx context.Context) error {
	model.Gate(model.Unknown[int]())
	return model.Sleep(ctx, model.Unknown[time.Duration](), true)
}

func (l *Limiter) WaitN(ctx context.Context, _ int) error { return l.Wait(ctx) }
