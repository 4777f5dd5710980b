//reslint:package fmt

package fmt

import "reslint/model"

type wrapError struct {
	msg string
	err error
}

func (e *wrapError) Error() string { return e.msg }
func (e *wrapError) Unwrap() error { return e.err }

func Errorf(format string, a ...any) error
func Sprintf(format string, a ...any) string

func Sprint(a ...any) (s string) {
	for _, v := range a {
		s += Sprintf("%v", v)
	}
	return s
}

func Appendf(b []byte, format string, a ...any) []byte { return append(b, Sprintf(format, a...)...) }

func Sscanf(_, _ string, a ...any) (int, error) { return Scan(a...) }
func Sscan(_ string, a ...any) (int, error)     { return Scan(a...) }
func Scanf(_ string, a ...any) (int, error)     { return Scan(a...) }
func Scanln(a ...any) (int, error)              { return Scan(a...) }

func Scan(a ...any) (int, error) {
	model.Escape(a)
	return model.Unknown[int](), model.Local()
}
