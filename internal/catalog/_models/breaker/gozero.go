//reslint:package github.com/zeromicro/go-zero/core/breaker

// Package breaker is go-zero's: one for each NewBreaker, or for each name.
package breaker

import (
	"errors"
	"strings"

	"reslint/model"
)

var ErrServiceUnavailable = errors.New("circuit breaker is open")

type circuit struct{ name any }

func GetBreaker(name string) *circuit { return &circuit{model.As[any](name)} }

func NewBreaker() *circuit {
	c := &circuit{}
	c.name = model.As[any](c)
	return c
}

func (c *circuit) ANY(op model.Op) (any, error) {
	if !strings.HasPrefix(op.Name, "Do") {
		return nil, model.Local()
	}
	first := 0
	if op.HasContext {
		first++
	}
	if op.Type == "" {
		first++
	}
	if !model.Enter(c.name) {
		if strings.Contains(op.Name, "Fallback") {
			return nil, model.As[func(error) error](op.Args[first+1])(ErrServiceUnavailable)
		}
		return nil, ErrServiceUnavailable
	}
	err := model.As[func() error](op.Args[first])()
	if strings.Contains(op.Name, "Acceptable") {
		model.Leave(c.name, !model.As[func(error) bool](op.Last)(err))
	} else {
		model.Leave(c.name, err != nil)
	}
	return nil, err
}

func ANY(op model.Op) (any, error) {
	switch {
	case !strings.HasPrefix(op.Name, "Do"):
		return nil, model.Local()
	case op.Type != "":
		return model.Unknown[*circuit]().ANY(op)
	case op.HasContext:
		return GetBreaker(model.As[string](op.Args[1])).ANY(op)
	}
	return GetBreaker(model.As[string](op.Args[0])).ANY(op)
}
