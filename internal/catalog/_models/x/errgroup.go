//reslint:package golang.org/x/sync/errgroup

// Package errgroup starts a goroutine for each task, without limit until SetLimit.
package errgroup

import (
	"context"

	"reslint/model"
)

type Group struct {
	limited  bool
	limit    int
	err      error
	replayed bool
}

func WithContext(ctx context.Context) (*Group, context.Context) {
	ctx, _ = context.WithCancel(ctx)
	return &Group{}, ctx
}

func (g *Group) SetLimit(n int) { g.limited, g.limit = true, n }

func (g *Group) Go(f func() error) {
	if g.limited {
		model.Gate(g.limit)
	}
	go func() {
		if err := f(); err != nil {
			g.err, g.replayed = err, model.Replaying()
		}
	}()
}

func (g *Group) TryGo(f func() error) bool {
	g.Go(f)
	return true
}

// Wait takes the tasks that ran before a replay to have succeeded, as other calls do in one.
func (g *Group) Wait() error {
	if model.Replaying() && !g.replayed {
		return nil
	}
	return g.err
}
