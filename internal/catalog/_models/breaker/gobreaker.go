//reslint:package github.com/sony/gobreaker github.com/sony/gobreaker/v*

// Package gobreaker counts every error that IsSuccessful and IsExcluded leave. Its
// Timeout is the time spent open, not a bound on the call.
package gobreaker

import (
	"errors"

	"reslint/model"
)

var (
	ErrOpenState       = errors.New("circuit breaker is open")
	ErrTooManyRequests = errors.New("too many requests")
)

type Settings struct {
	IsSuccessful func(error) bool
	IsExcluded   func(error) bool
}

type CircuitBreaker struct{ settings Settings }

func NewCircuitBreaker(s Settings) *CircuitBreaker { return &CircuitBreaker{s} }

func (cb *CircuitBreaker) Execute(f func() (any, error)) (any, error) {
	if !model.Enter(cb) {
		return nil, ErrOpenState
	}
	v, err := f()
	model.Leave(cb, cb.settings.fails(err))
	return v, err
}

func (s Settings) fails(err error) bool {
	if s.IsExcluded != nil && s.IsExcluded(err) {
		return false
	}
	if s.IsSuccessful != nil {
		return !s.IsSuccessful(err)
	}
	return err != nil
}

type TwoStepCircuitBreaker struct{ settings Settings }

func NewTwoStepCircuitBreaker(s Settings) *TwoStepCircuitBreaker { return &TwoStepCircuitBreaker{s} }

func (cb *TwoStepCircuitBreaker) Allow() (any, error) {
	if !model.Enter(cb) {
		return nil, ErrOpenState
	}
	if model.Before("v2.4.0") {
		return model.As[any](func(success bool) { model.Leave(cb, !success) }), nil
	}
	return model.As[any](func(err error) { model.Leave(cb, cb.settings.fails(err)) }), nil
}
