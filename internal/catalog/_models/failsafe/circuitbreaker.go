//reslint:package github.com/failsafe-go/failsafe-go/circuitbreaker

// Package circuitbreaker counts every error, or what its conditions name.
package circuitbreaker

import (
	"errors"
	"strings"

	failsafe ".."
	"reslint/model"
)

var ErrOpen = errors.New("circuit breaker open")

type builder struct{ handle failsafe.Conditions }

func NewBuilder() *builder      { return &builder{} }
func Builder() *builder         { return &builder{} }
func NewWithDefaults() *breaker { return &breaker{} }
func WithDefaults() *breaker    { return &breaker{} }

func (b *builder) Build() *breaker { return &breaker{b.handle} }

func (b *builder) ANY(op model.Op) (any, error) {
	if strings.HasPrefix(op.Name, "Handle") {
		b.handle.Add(strings.TrimPrefix(op.Name, "Handle"), op.Last)
	}
	return b, nil
}

type breaker struct{ handle failsafe.Conditions }

func (b *breaker) TryAcquirePermit() bool  { return model.Enter(b) }
func (b *breaker) RecordSuccess()          { model.Leave(b, false) }
func (b *breaker) RecordFailure()          { model.Leave(b, true) }
func (b *breaker) RecordError(err error)   { model.Leave(b, b.handle.Failed(nil, err)) }
func (b *breaker) RecordResult(result any) { model.Leave(b, b.handle.Failed(result, nil)) }

func (b *breaker) Apply(a *failsafe.Attempt, next failsafe.Step) (any, error) {
	if !model.Enter(b) {
		return nil, ErrOpen
	}
	result, err := next(a)
	model.Leave(b, b.handle.Failed(result, err))
	return result, err
}
