//reslint:package context

package context

import (
	"errors"
	"time"
)

type Context interface {
	Deadline() (time.Time, bool)
	Done() <-chan struct{}
	Err() error
	Value(key any) any
}

var (
	Canceled               = errors.New("context canceled")
	DeadlineExceeded error = deadlineExceededError{}
)

type deadlineExceededError struct{}

func (deadlineExceededError) Error() string   { return "context deadline exceeded" }
func (deadlineExceededError) Timeout() bool   { return true }
func (deadlineExceededError) Temporary() bool { return true }

func Cause(ctx Context) error { return ctx.Err() }

func AfterFunc(ctx Context, f func()) func() bool {
	go func() {
		<-ctx.Done()
		f()
	}()
	return stop
}

func stop() bool

func Background() Context
func WithCancel(Context) (Context, func())
func WithTimeout(Context, time.Duration) (Context, func())
func WithValue(ctx Context, key, val any) Context
func WithoutCancel(Context) Context
