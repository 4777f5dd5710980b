//reslint:package k8s.io/apimachinery/pkg/api/errors

package errors

import (
	"errors"
	"net/http"

	"reslint/model"
)

type StatusError struct{ code int }

// Of is for models: the error for a failing reply.
func Of(resp *http.Response) error { return &StatusError{resp.StatusCode} }

func (e *StatusError) Error() string { return model.Reply[string]() }

func is(err error, code int) bool {
	if !model.Replaying() {
		return model.Unknown[bool]()
	}
	var status *StatusError
	return errors.As(err, &status) && status.code == code
}

func IsBadRequest(err error) bool         { return is(err, 400) }
func IsInvalid(err error) bool            { return is(err, 400) }
func IsUnauthorized(err error) bool       { return is(err, 401) }
func IsForbidden(err error) bool          { return is(err, 403) }
func IsNotFound(err error) bool           { return is(err, 404) }
func IsConflict(err error) bool           { return is(err, 409) }
func IsAlreadyExists(err error) bool      { return is(err, 409) }
func IsGone(err error) bool               { return is(err, 410) }
func IsResourceExpired(err error) bool    { return is(err, 410) }
func IsTooManyRequests(err error) bool    { return is(err, 429) }
func IsInternalError(err error) bool      { return is(err, 500) }
func IsServerTimeout(err error) bool      { return is(err, 504) }
func IsTimeout(err error) bool            { return is(err, 504) }
func IsServiceUnavailable(err error) bool { return is(err, 503) }
