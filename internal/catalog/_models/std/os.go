//reslint:package os

package os

import (
	"errors"
	"io"
	"syscall"

	"reslint/model"
)

var ErrDeadlineExceeded error = &deadlineError{}

type deadlineError struct{}

func (*deadlineError) Error() string { return "i/o timeout" }

type SyscallError struct {
	Syscall string
	Err     error
	OrEOF   bool
}

func (e *SyscallError) Error() string { return e.Syscall + ": " + e.Err.Error() }
func (e *SyscallError) Unwrap() error { return e.Err }
func (e *SyscallError) Timeout() bool { return false }

// Is is for replays: net/http reports a server that hangs up as a reset or as an EOF.
func (e *SyscallError) Is(target error) bool {
	if !e.OrEOF || target != io.EOF && target != io.ErrUnexpectedEOF {
		return false
	}
	return errors.Is(e.Err, syscall.ECONNRESET) // which tells the trial that it matters how the call failed
}

func IsTimeout(err error) bool {
	t, ok := err.(interface{ Timeout() bool })
	return ok && t.Timeout()
}

func Getenv(key string) string            { return model.Setting("$"+key, "") }
func LookupEnv(key string) (string, bool) { return Getenv(key), model.Setting("$"+key, false) }

type File struct{ spent bool }

func Open(string) (*File, error)                  { return &File{}, model.Local() }
func OpenFile(string, int, uint32) (*File, error) { return &File{}, model.Local() }

func (f *File) Seek(int64, int) (int64, error) {
	f.spent = false
	return model.Unknown[int64](), model.Local()
}
