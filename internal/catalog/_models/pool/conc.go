//reslint:package github.com/sourcegraph/conc/pool

// Package pool starts a goroutine for each task, without limit until WithMaxGoroutines.
package pool

import (
	"context"
	"strings"

	"reslint/model"
)

// Pool stands for each kind of pool.
type Pool struct {
	limited bool
	limit   int
	ctx     context.Context
}

func New() *Pool            { return &Pool{} }
func NewWithResults() *Pool { return &Pool{} }

func (p *Pool) ANY(op model.Op) (any, error) {
	switch op.Name {
	case "WithMaxGoroutines":
		p.limited, p.limit = true, model.As[int](op.Last)
	case "WithContext":
		p.ctx, _ = context.WithCancel(op.Ctx)
	case "Go":
		if p.limited {
			model.Gate(p.limit)
		}
		go model.As[func(context.Context)](op.Last)(p.ctx)
	}
	if strings.HasPrefix(op.Name, "With") {
		return p, nil
	}
	return nil, model.Unknown[error]()
}

func ANY(op model.Op) (any, error) { return model.Unknown[*Pool]().ANY(op) }
