//reslint:package reslint/model/wire

// Package wire has the code of model.Send and model.Do. It needs the models of
// net and os, which themselves import package model.
package wire

import (
	"context"
	"net"
	"os"
	"syscall"

	"reslint/model"
)

// The outcomes, as callpath.Outcome numbers them.
const (
	ok = iota
	refused
	reset
	timeout
	expired
	canceled
	_
	status400
)

var statuses = []int{400, 401, 404, 429, 500, 503}

// Send makes a remote call. It gives an HTTP status, or an error of the network.
func Send(c model.Call) (status int, err error) {
	outcome := model.Outcome(c)
	if !model.Replaying() {
		return model.Unknown[int](), model.Unknown[error]()
	}
	switch outcome {
	case ok:
		return model.Told(200), nil
	case refused:
		err = &net.OpError{Op: "dial", Net: "tcp", Err: &os.SyscallError{Syscall: "connect", Err: syscall.ECONNREFUSED}}
	case reset:
		err = &net.OpError{Op: "read", Net: "tcp", Err: &os.SyscallError{Syscall: "read", Err: syscall.ECONNRESET, OrEOF: model.Sure(c.Protocol) && c.Protocol == "http"}}
	case timeout:
		err = &net.OpError{Op: "read", Net: "tcp", Err: timeoutError{}}
	case expired:
		err = context.DeadlineExceeded
	case canceled:
		err = context.Canceled
	case 502, 504: // in place of 503
		return model.Told(outcome), nil
	default:
		return model.Told(statuses[outcome-status400]), nil
	}
	return 0, model.Told(err)
}

// Do is Send for a client that turns each failing status into an error.
func Do(c model.Call) error {
	status, err := Send(c)
	if !model.Replaying() || err != nil || status < 400 {
		return err
	}
	return model.Told[error](&StatusError{status})
}

// StatusError is the error of a server, in a library whose own is not modelled.
type StatusError struct{ Status int }

func (e *StatusError) Error() string { return model.Reply[string]() }

// timeoutError is both kinds of timeout, as one from net/http is.
type timeoutError struct{}

func (timeoutError) Error() string   { return "i/o timeout" }
func (timeoutError) Timeout() bool   { return true }
func (timeoutError) Temporary() bool { return true }
func (timeoutError) Is(err error) bool {
	return err == context.DeadlineExceeded || err == os.ErrDeadlineExceeded
}

// unread is a method of a client whose source was not read.
func unread(op model.Op) (any, error) {
	err := Do(model.Call{Ctx: op.Ctx, Protocol: "sdk", Method: op.Name, Target: op.Type + model.Mix("", op.Args), Unsure: true})
	if model.Replaying() && err != nil {
		return nil, model.Told[error](&unreadError{err})
	}
	return nil, err
}

// unseen is a func value of which nothing is known but that it can fail.
func unseen(op model.Op) (any, error) {
	err := Do(model.Call{Ctx: op.Ctx, Unsure: true, MaybeLocal: true})
	if model.Replaying() && err != nil {
		return nil, model.Told[error](&unreadError{err})
	}
	return nil, err
}

// unreadError hides its cause: we cannot tell what a test of it would find.
type unreadError struct{ cause error }

func (e *unreadError) Error() string { return model.Reply[string]() }
func (e *unreadError) Unwrap() error { return model.Reply[error]() }

// statusOf returns the status that a handler's error turns into.
func statusOf(err error) int {
	if coded, ok := err.(interface{ HTTPStatus() int }); ok {
		return coded.HTTPStatus()
	}
	if err != nil {
		return 500
	}
	return 200
}
