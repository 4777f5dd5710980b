//reslint:package sigs.k8s.io/controller-runtime/pkg/manager

// Package manager builds its clients from the config that it is given. Reads
// are served from a cache, but for those of the API reader.
package manager

import (
	"../client"
	"reslint/model"
	"reslint/model/sdk"
)

type manager struct{ client *client.Clientset }

func New(config any) (*manager, error) { return &manager{client.From(config)}, model.Local() }

func (m *manager) ANY(op model.Op) (any, error) {
	switch op.Name {
	case "GetClient":
		return &cached{m.client}, nil
	case "GetAPIReader":
		return m.client, nil
	}
	model.Escape(op.Args)
	return nil, model.Local()
}

type cached struct{ client *client.Clientset }

func (c *cached) ANY(op model.Op) (any, error) {
	if sdk.Is(op.Name, " Get List ") {
		model.Escape(op.Args)
		return nil, model.Local()
	}
	return c.client.ANY(op)
}
