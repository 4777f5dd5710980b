//reslint:package github.com/aws/aws-sdk-go/aws/awserr

package awserr

import (
	"net/http"

	"reslint/model"
	"reslint/model/sdk"
)

type Error interface {
	error
	Code() string
	OrigErr() error
}

type RequestFailure interface {
	Error
	StatusCode() int
}

// Of is for models: the error for the result of a request.
func Of(resp *http.Response, err error) error {
	switch {
	case !model.Replaying():
		return model.Unknown[error]()
	case err != nil:
		return model.Told[error](&baseError{"RequestError", err})
	case resp.StatusCode >= 400:
		return model.Told[error](&requestError{baseError{sdk.AWSCode(resp.StatusCode), nil}, resp.StatusCode})
	}
	return nil
}

type baseError struct {
	code  string
	cause error
}

func (e *baseError) Error() string   { return model.Reply[string]() }
func (e *baseError) Message() string { return model.Reply[string]() }
func (e *baseError) Code() string    { return e.code }
func (e *baseError) OrigErr() error  { return e.cause }

type requestError struct {
	baseError
	status int
}

func (e *requestError) StatusCode() int   { return e.status }
func (e *requestError) RequestID() string { return model.Reply[string]() }
