package retry

import (
	"errors"
	"fmt"
	"time"
)

// The reasons for stopping, besides the context's errors and a guard's refusal.
var (
	ErrAttempts    = errors.New("no attempts left")
	ErrBudget      = errors.New("this client's retry budget is spent")
	ErrNested      = errors.New("another loop retries this call")
	ErrPermanent   = errors.New("the failure is permanent")
	ErrWaitTooLong = errors.New("the server asked for a wait above the cap")
)

// Error is the result of a loop that gave up. [errors.Is] and [errors.As] see
// both Last and Reason.
type Error struct {
	Last     error // the last failure
	Reason   error // why there was no further attempt
	Attempts int

	ran bool // some attempt may have had an effect
}

func (e *Error) Error() string {
	if e.Reason == ErrPermanent || e.Reason == ErrNested {
		return e.Last.Error() // the loop has nothing to add
	}
	return fmt.Sprintf("retry: stopped after attempt %d (%v): %v", e.Attempts, e.Reason, e.Last)
}

func (e *Error) Unwrap() []error { return []error{e.Last, e.Reason} }

// Timeout reports whether time ran out. It is here for url.Error and
// os.IsTimeout, which do not unwrap.
func (e *Error) Timeout() bool { return timedOut(e.Last) || timedOut(e.Reason) }

// spent reports whether err comes from a loop that has used up its retries. One
// that never got to retry, for lack of time say, leaves that to the next loop out.
func spent(err error) bool {
	var e *Error
	return errors.As(err, &e) && (e.Attempts > 1 || e.Reason == ErrBudget || spent(e.Last))
}

// Permanent marks err so that no enclosing loop retries it. The message and the
// chain stay the same, and Permanent(nil) is nil.
//
// These need no mark: a breaker's or bulkhead's refusal, a certificate error, a
// bad URL, an unknown host name, and an error whose StatusCode or HTTPStatusCode
// method gives 501, 505, or a 4xx other than 408 and 429.
func Permanent(err error) error {
	if err == nil {
		return nil
	}
	return &permanent{err}
}

type permanent struct{ error }

func (p *permanent) Unwrap() error        { return p.error }
func (p *permanent) Is(target error) bool { return target == ErrPermanent }

// After marks err as worth retrying, but no sooner than d, as a Retry-After
// header does. If d passes the backoff's cap or the deadline, the loop gives up.
// It does not override [Permanent] or a refusal. After(nil, d) is nil.
func After(err error, d time.Duration) error {
	if err == nil {
		return nil
	}
	return &delayed{err, max(d, 0)}
}

type delayed struct {
	error
	wait time.Duration
}

func (d *delayed) Unwrap() error { return d.error }
