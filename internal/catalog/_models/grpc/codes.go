//reslint:package google.golang.org/grpc/codes

package codes

import (
	"context"
	"errors"
)

type Code uint32

const (
	OK                Code = 0
	Canceled          Code = 1
	Unknown           Code = 2
	InvalidArgument   Code = 3
	DeadlineExceeded  Code = 4
	NotFound          Code = 5
	ResourceExhausted Code = 8
	Internal          Code = 13
	Unavailable       Code = 14
	Unauthenticated   Code = 16
)

var (
	byStatus = map[int]Code{200: OK, 400: InvalidArgument, 401: Unauthenticated, 404: NotFound, 429: ResourceExhausted, 500: Internal, 503: Unavailable}
	names    = map[Code]string{
		Canceled: "CANCELLED", Unknown: "UNKNOWN", InvalidArgument: "INVALID_ARGUMENT", DeadlineExceeded: "DEADLINE_EXCEEDED",
		NotFound: "NOT_FOUND", ResourceExhausted: "RESOURCE_EXHAUSTED", Internal: "INTERNAL", Unavailable: "UNAVAILABLE",
		Unauthenticated: "UNAUTHENTICATED",
	}
)

// Of is for models: the code for a result of model.Send.
func Of(status int, err error) Code {
	switch {
	case err == nil:
		return byStatus[status]
	case err == context.Canceled:
		return Canceled
	case errors.Is(err, context.DeadlineExceeded):
		return DeadlineExceeded
	}
	return Unavailable
}

// Status is for models: the reverse of Of.
func Status(c Code) int {
	for status, code := range byStatus {
		if code == c {
			return status
		}
	}
	return 500
}

// Name is for models: a code as a service config spells it.
func Name(c Code) string { return names[c] }
