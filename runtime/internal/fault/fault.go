// Package fault holds what the runtime's packages must agree on about errors.
package fault

import "errors"

// Refusal is the error of a local guard that did not let a call start.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Has reports whether err wraps an error of type T.
func Has[T error](err error) bool {
	var target T
	return errors.As(err, &target)
}

// Status returns the HTTP status that err or an error it wraps carries, or 0.
func Status(err error) int {
	var plain interface{ StatusCode() int }
	var aws interface{ HTTPStatusCode() int }
	if errors.As(err, &plain) {
		return plain.StatusCode()
	} else if errors.As(err, &aws) {
		return aws.HTTPStatusCode()
	}
	return 0
}

// Unwell reports whether an HTTP status describes the server's condition.
// 501 and 505, like most of 4xx, describe the request instead.
func Unwell(status int) bool {
	return status == 408 || status == 429 || status >= 500 && status != 501 && status != 505
}

// Rejected reports whether err carries a status that blames the request.
func Rejected(err error) bool {
	status := Status(err)
	return status >= 400 && !Unwell(status)
}
