//reslint:package google.golang.org/grpc/status

package status

import (
	"errors"

	"../codes"
	"reslint/model"
)

type Status struct {
	code    codes.Code
	message string
}

func New(c codes.Code, message string) *Status { return &Status{c, message} }

func (s *Status) Message() string { return s.message }

func (s *Status) Code() codes.Code {
	if s == nil {
		return codes.OK
	}
	return s.code
}

func (s *Status) Err() error {
	if s.Code() == codes.OK {
		return nil
	}
	return &statusError{s}
}

type statusError struct{ s *Status }

func (e *statusError) Error() string       { return "rpc error: " + model.Reply[string]() }
func (e *statusError) GRPCStatus() *Status { return e.s }
func (e *statusError) HTTPStatus() int     { return codes.Status(e.s.code) }

func Error(c codes.Code, message string) error           { return New(c, message).Err() }
func Errorf(c codes.Code, format string, _ ...any) error { return New(c, format).Err() }

func FromError(err error) (*Status, bool) {
	if !model.Replaying() {
		return model.Unknown[*Status](), model.Unknown[bool]()
	}
	var known *statusError
	switch {
	case err == nil:
		return nil, true
	case errors.As(err, &known):
		return known.s, true
	}
	return New(codes.Unknown, err.Error()), false
}

func Convert(err error) *Status {
	s, _ := FromError(err)
	return s
}

func Code(err error) codes.Code { return Convert(err).Code() }
