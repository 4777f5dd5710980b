//reslint:package github.com/eapache/go-resiliency/breaker

// Package breaker counts every error that the func returns.
package breaker

import (
	"errors"
	"time"

	"reslint/model"
)

var ErrBreakerOpen = errors.New("circuit breaker is open")

type Breaker struct{ threshold int }

func New(threshold, _ int, _ time.Duration) *Breaker { return &Breaker{threshold} }

func (b *Breaker) Run(work func() error) error {
	if !model.Enter(b) {
		return ErrBreakerOpen
	}
	err := work()
	model.Leave(b, err != nil)
	return err
}

func (b *Breaker) Go(work func() error) error {
	go b.Run(work)
	return model.Local()
}
