//reslint:package github.com/aws/aws-sdk-go-v2/service/*/types

package types

import (
	"reslint/model"
	"reslint/model/sdk"
)

// fault is an error of a service. Services have their own names for one kind of
// failure, so an error here is a chain of all the usual ones.
type fault struct {
	status int
	next   error
}

func (f *fault) Error() string        { return "api error " + f.ErrorCode() }
func (f *fault) ErrorCode() string    { return sdk.AWSCode(f.status) }
func (f *fault) ErrorMessage() string { return model.Reply[string]() }
func (f *fault) Unwrap() error        { return f.next }

func (f *fault) ErrorFault() int {
	if f.status >= 500 {
		return 1
	}
	return 2
}

type (
	InternalServerError                    struct{ fault }
	InternalServerException                struct{ fault }
	ServiceUnavailableException            struct{ fault }
	ThrottlingException                    struct{ fault }
	TooManyRequestsException               struct{ fault }
	ProvisionedThroughputExceededException struct{ fault }
)

// New is for models. A client error may be of any type.
func New(status int) error {
	switch status {
	case 429:
		return &ThrottlingException{fault{status, &TooManyRequestsException{fault{status, &ProvisionedThroughputExceededException{fault{status, nil}}}}}}
	case 500:
		return &InternalServerError{fault{status, &InternalServerException{fault{status, nil}}}}
	case 503:
		return &ServiceUnavailableException{fault{status, nil}}
	}
	return &fault{status, model.Reply[error]()}
}
