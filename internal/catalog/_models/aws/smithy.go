//reslint:package github.com/aws/smithy-go

package smithy

import "reslint/model"

type APIError interface {
	error
	ErrorCode() string
}

type OperationError struct{ Err error }

func (e *OperationError) Error() string { return model.Reply[string]() }
func (e *OperationError) Unwrap() error { return e.Err }
