//reslint:package errors

package errors

import "reslint/model/prim"

type errorString struct{ s string }

func (e *errorString) Error() string { return e.s }

func New(text string) error { return &errorString{text} }

func Unwrap(err error) error {
	if u, ok := err.(interface{ Unwrap() error }); ok {
		return u.Unwrap()
	}
	return nil
}

func Is(err, target error) bool {
	if !prim.Replaying() {
		return prim.Unknown[bool]()
	}
	return search(err, prim.Own(target), func(err error) bool {
		if err == target {
			return true
		}
		x, ok := err.(interface{ Is(error) bool })
		return ok && x.Is(target)
	})
}

func As(err error, target any) bool {
	if !prim.Replaying() {
		return prim.Assign(prim.Unknown[error](), target)
	}
	return search(err, prim.Own(target), func(err error) bool { return prim.Assign(err, target) })
}

// AsType is given a target in place of its type argument.
func AsType(err error, target any) (any, bool) {
	ok := As(err, target)
	return *prim.As[*any](target), ok
}

// search looks through a chain of errors. With own, what is sought is the user's, and so in no library's error.
func search(err error, own bool, match func(error) bool) bool {
	if err == nil {
		return false
	}
	if match(err) {
		return true
	}
	if !prim.Known(err) {
		return prim.Mix(false, err)
	}
	if _, foreign := err.(interface{ Foreign() }); own && prim.Sure(foreign) && foreign {
		return false
	}
	if !prim.Lists(err) {
		return search(Unwrap(err), own, match)
	}
	for _, inner := range err.(interface{ Unwrap() []error }).Unwrap() {
		if search(inner, own, match) {
			return true
		}
	}
	return false
}

type joinError struct{ errs []error }

func (e *joinError) Error() string   { return e.errs[0].Error() }
func (e *joinError) Unwrap() []error { return e.errs }

func Join(errs ...error) error {
	var set []error
	for _, err := range errs {
		if err != nil {
			set = append(set, err)
		}
	}
	if len(set) == 0 {
		return nil
	}
	return &joinError{set}
}
