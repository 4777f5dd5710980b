//reslint:package github.com/aws/smithy-go

package smithy

type APIError interface {
	error
	ErrorCode() string
}

type OperationError struct{ Err error }

func (e *OperationError) Error() string { return "operation error: " + e.Err.Error() }
func (e *OperationError) Unwrap() error { return e.Err }
