//reslint:package github.com/afex/hystrix-go/hystrix

// Package hystrix has one breaker for each command name. Its timeout, 1s by
// default, frees the caller but does not cancel the call.
package hystrix

import (
	"context"
	"time"

	"reslint/model"
)

type CircuitError struct{ Message string }

func (e CircuitError) Error() string { return "hystrix: " + e.Message }

var (
	ErrMaxConcurrency = CircuitError{"max concurrency"}
	ErrCircuitOpen    = CircuitError{"circuit open"}
	ErrTimeout        = CircuitError{"timeout"}
)

type CommandConfig struct{ Timeout int }

var timeouts = map[string]int{}

func ConfigureCommand(name string, c CommandConfig) { timeouts[name] = c.Timeout }

func Configure(all map[string]CommandConfig) {
	for name, c := range all {
		ConfigureCommand(name, c)
	}
}

func Do(name string, run func() error, fallback func(error) error) error {
	timeout := time.Second
	if ms := timeouts[name]; ms != 0 {
		timeout = time.Duration(ms) * time.Millisecond
	}
	err := guard(name, timeout, run)
	if err != nil && fallback != nil {
		return fallback(err)
	}
	return err
}

func guard(name string, timeout time.Duration, run func() error) error {
	if !model.Enter(name) {
		return ErrCircuitOpen
	}
	model.Abandon(timeout)
	err := run()
	model.Leave(name, err != nil)
	return err
}

func DoC(ctx context.Context, name string, run func(context.Context) error, fallback func(context.Context, error) error) error {
	err := Do(name, func() error { return run(ctx) }, nil)
	if err != nil && fallback != nil {
		return fallback(ctx, err)
	}
	return err
}

func Go(name string, run func() error, fallback func(error) error) chan error {
	return later(func() error { return Do(name, run, fallback) })
}

func GoC(ctx context.Context, name string, run func(context.Context) error, fallback func(context.Context, error) error) chan error {
	return later(func() error { return DoC(ctx, name, run, fallback) })
}

func later(f func() error) chan error {
	errs := make(chan error, 1)
	model.Gate(model.Unknown[int]()) // a command's pool is bounded
	go func() {
		if err := f(); err != nil {
			errs <- err
		}
	}()
	return errs
}
