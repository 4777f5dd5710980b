//reslint:package google.golang.org/api/googleapi

package googleapi

import (
	"net/http"

	"reslint/model"
)

type Error struct {
	Code   int
	Header http.Header
}

// Of is for models: the error for a failing reply.
func Of(resp *http.Response) error { return &Error{resp.StatusCode, resp.Header} }

func (e *Error) Error() string { return model.Reply[string]() }
