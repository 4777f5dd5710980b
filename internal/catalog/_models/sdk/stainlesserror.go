//reslint:package github.com/openai/openai-go/internal/apierror github.com/openai/openai-go/v[0-9]/internal/apierror github.com/anthropics/anthropic-sdk-go/internal/apierror github.com/anthropics/anthropic-sdk-go/v[0-9]/internal/apierror

package apierror

import (
	"net/http"

	"reslint/model"
)

type Error struct {
	StatusCode int
	Response   *http.Response
}

func New(resp *http.Response) error { return &Error{resp.StatusCode, resp} }

func (e *Error) Error() string { return model.Reply[string]() }
