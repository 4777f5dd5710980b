//reslint:package github.com/gorilla/websocket github.com/coder/websocket nhooyr.io/websocket golang.org/x/net/websocket

// Package websocket opens connections that are meant to stay open.
package websocket

import (
	"context"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

func ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	call := model.Call{Ctx: sdk.Context(op), Protocol: "websocket", Method: "connect", Stream: true}
	switch {
	case strings.HasPrefix(op.Name, "Dial") && op.HasContext:
		call.Target = model.As[string](op.Args[1])
	case strings.HasPrefix(op.Name, "Dial"):
		call.Target = model.As[string](op.Args[0])
	case strings.HasPrefix(op.Name, "Read") || op.Name == "NextReader" || op.Name == "Receive":
		model.Gate(model.Unknown[int]())
		model.Sleep(model.Unknown[context.Context](), model.Unknown[time.Duration](), true)
		return nil, model.Reply[error]()
	default:
		return nil, model.Local()
	}
	return nil, sdk.Hide(model.Do(call))
}
