//reslint:package golang.org/x/sync/semaphore

// Package semaphore limits how many calls run at once.
package semaphore

import (
	"context"

	"reslint/model"
)

type Weighted struct{ size int }

func NewWeighted(n int) *Weighted { return &Weighted{n} }

func (s *Weighted) Acquire(ctx context.Context, _ int64) error {
	model.Gate(s.size)
	return ctx.Err()
}

func (s *Weighted) TryAcquire(int64) bool {
	model.Gate(s.size)
	return model.Local() == nil
}
