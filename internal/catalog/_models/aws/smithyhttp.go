//reslint:package github.com/aws/smithy-go/transport/http

package http

import (
	"fmt"
	"net/http"
)

type Response struct{ *http.Response }

type ResponseError struct {
	Response *Response
	Err      error
}

func (e *ResponseError) Error() string {
	return fmt.Sprintf("http response error StatusCode: %d, %v", e.HTTPStatusCode(), e.Err)
}

func (e *ResponseError) Unwrap() error       { return e.Err }
func (e *ResponseError) HTTPStatusCode() int { return e.Response.StatusCode }
