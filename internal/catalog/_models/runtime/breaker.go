//reslint:package github.com/reslint/reslint/runtime/breaker

// Package breaker is reslint's own. It counts every error but a cancellation, a
// refusal and a status that blames the request. A Group has one for each key.
package breaker

import (
	"context"
	"errors"

	"../retry"
	"reslint/model"
)

var ErrOpen error = &retry.Refusal{}

type Breaker struct {
	id        any // itself, or its key
	failureIf func(error) bool
}

type Option func(*Breaker)

func FailureIf(test func(error) bool) Option { return func(b *Breaker) { b.failureIf = test } }

func ANY(op model.Op) (any, error) {
	if op.Type == "" {
		return Option(func(*Breaker) {}), nil
	}
	return nil, nil
}

func New(opts ...Option) *Breaker {
	b := &Breaker{}
	b.id = model.As[any](b)
	for _, set := range opts {
		if model.Known(set) {
			set(b)
		} else {
			b.failureIf = model.Unknown[func(error) bool]()
		}
	}
	return b
}

func (b *Breaker) Do(ctx context.Context, f func(context.Context) error) error {
	if !model.Enter(b.id) {
		return ErrOpen
	}
	err := f(ctx)
	model.Leave(b.id, b.counts(err))
	return err
}

func (b *Breaker) counts(err error) bool {
	switch {
	case err == nil || errors.Is(err, context.Canceled) || retry.Refused(err):
		return false
	case b.failureIf != nil:
		return b.failureIf(err)
	}
	return !retry.Rejected(err)
}

type Group struct {
	opts []Option
	all  map[string]*Breaker
}

func NewGroup(opts ...Option) *Group { return &Group{opts, map[string]*Breaker{}} }

// Named is for models: the breaker of a key that no other group uses differently.
func (g *Group) Named(key string) *Breaker {
	b := New(g.opts...)
	b.id = model.As[any](key)
	return b
}

func (g *Group) Get(key string) *Breaker {
	if !model.Sure(key) {
		return g.Named(key + model.Unknown[string]())
	}
	b := g.all[key]
	if b == nil {
		b = New(g.opts...)
		g.all[key] = b
	}
	return b
}

func (g *Group) Do(ctx context.Context, key string, f func(context.Context) error) error {
	return g.Get(key).Do(ctx, f)
}
