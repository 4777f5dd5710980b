//reslint:package syscall

package syscall

// Errno has Linux's numbers. Code for another system compares with its own,
// and is then seen to retry less than it does.
type Errno uintptr

const (
	ECONNRESET   Errno = 104
	ECONNREFUSED Errno = 111
)

func (e Errno) Error() string {
	if e == ECONNREFUSED {
		return "connection refused"
	}
	return "connection reset by peer"
}

func (e Errno) Timeout() bool   { return false }
func (e Errno) Temporary() bool { return false }
