//reslint:package k8s.io/client-go/tools/remotecommand

// Package remotecommand makes one attempt at a stream, which stays open for as long as the command runs.
package remotecommand

import (
	"context"

	"reslint/model"
	"reslint/model/sdk"
)

// executor stands for each kind of Executor.
type executor struct{ target string }

func (e *executor) ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	return nil, stream(sdk.Context(op), e.target)
}

func stream(ctx context.Context, target string) error {
	return sdk.Conceal(model.Do(model.Call{Ctx: ctx, Protocol: "http", Method: "Exec", Target: "https://kubernetes?" + target, Stream: true}))
}

// ANY covers the constructors, and executors that were built out of sight.
func ANY(op model.Op) (any, error) {
	switch {
	case op.Type == "" && op.Fails:
		return &executor{model.Mix("", op.Args)}, model.Local()
	case sdk.Is(op.Name, " Stream StreamWithContext "):
		return model.Unknown[*executor]().ANY(op)
	}
	return sdk.Other(op)
}
