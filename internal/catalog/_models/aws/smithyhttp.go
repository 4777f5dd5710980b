//reslint:package github.com/aws/smithy-go/transport/http

package http

import (
	"net/http"

	"reslint/model"
)

type Response struct{ *http.Response }

type ResponseError struct {
	Response *Response
	Err      error
}

func (e *ResponseError) Error() string       { return model.Reply[string]() }
func (e *ResponseError) Unwrap() error       { return e.Err }
func (e *ResponseError) HTTPStatusCode() int { return e.Response.StatusCode }
