//reslint:package google.golang.org/api/*/v[0-9]*

// Package api is any of Google's generated REST clients: one attempt, and no timeout.
package api

import (
	"context"
	"net/http"
	"strings"

	"../../googleapi"
	"../../option"
	"reslint/model"
	"reslint/model/sdk"
)

// Service stands for its resources, and for the calls that they build.
type Service struct {
	client sdk.Doer
	root   *Service
	op     model.Op
}

func New(client *http.Client) (*Service, error) { return build(client) }

func NewService(_ context.Context, opts ...any) (*Service, error) { return build(option.Client(opts)) }

func build(client sdk.Doer) (*Service, error) {
	s := &Service{client: client}
	s.root = s
	return s, model.Local()
}

func (s *Service) ANY(op model.Op) (any, error) {
	switch {
	case strings.HasSuffix(op.Type, "Service"):
		return &Service{s.client, s.root, op}, nil
	case op.HasContext:
		s.op.Ctx, s.op.HasContext = op.Ctx, true
	}
	if !op.Fails {
		return s, nil
	}
	model.Escape(op.Last)
	api := strings.TrimPrefix(model.Package(), "google.golang.org/api/")
	resp, err := sdk.Send(s.client, sdk.Request(model.Limit(sdk.Context(s.op), 0, s.root), "https://googleapis.com/"+api, s.op))
	return nil, sdk.Failure(resp, err, googleapi.Of)
}

func ANY(op model.Op) (any, error) {
	if op.Type == "" && strings.HasPrefix(op.Name, "New") && strings.HasSuffix(op.Name, "Service") { // one resource of a Service
		return model.As[*Service](op.Last), nil
	}
	if op.Fails && strings.HasSuffix(op.Type, "Call") {
		op.Ctx, op.HasContext = model.Unknown[context.Context](), true
		return nil, sdk.Unseen("http", op)
	}
	return nil, model.Local()
}
