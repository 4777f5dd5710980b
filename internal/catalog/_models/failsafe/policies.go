//reslint:package github.com/failsafe-go/failsafe-go/timeout github.com/failsafe-go/failsafe-go/fallback github.com/failsafe-go/failsafe-go/bulkhead github.com/failsafe-go/failsafe-go/ratelimiter github.com/failsafe-go/failsafe-go/adaptivelimiter github.com/failsafe-go/failsafe-go/adaptivethrottler github.com/failsafe-go/failsafe-go/cachepolicy github.com/failsafe-go/failsafe-go/hedgepolicy

// Package policies has the other policies of failsafe-go. A timeout ends the
// context of the execution, a fallback may swallow the error, and the limiters
// bound concurrency. Hedged requests are not counted.
package policies

import (
	"context"
	"strings"
	"time"

	failsafe ".."
	"reslint/model"
	"reslint/model/sdk"
)

// policy is its own builder.
type policy struct{ first any }

func ANY(op model.Op) (any, error) {
	if op.Type != "" {
		return sdk.Other(op)
	}
	return &policy{op.Last}, nil
}

func (p *policy) ANY(op model.Op) (any, error) {
	if strings.Contains(op.Name, "Acquire") {
		model.Gate(model.Unknown[int]())
	}
	if op.Fails {
		return nil, model.Local()
	}
	return p, nil
}

func (p *policy) Apply(a *failsafe.Attempt, next failsafe.Step) (any, error) {
	switch kind := strings.TrimPrefix(model.Package(), "github.com/failsafe-go/failsafe-go/"); kind {
	case "timeout":
		ctx, _ := context.WithTimeout(a.Ctx, model.As[time.Duration](p.first))
		return next(&failsafe.Attempt{Ctx: ctx})
	case "fallback":
		if result, err := next(a); err == nil {
			return result, nil
		}
		return model.Reply[any](), model.Reply[error]()
	case "bulkhead", "ratelimiter", "adaptivelimiter":
		model.Gate(model.Unknown[int]())
	}
	return next(a)
}
