package httpx

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/reslint/reslint/runtime/internal/fault"
	"github.com/reslint/reslint/runtime/retry"
)

// StatusError is a response's status as an error.
type StatusError struct{ Code int }

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("status %d %s", e.Code, http.StatusText(e.Code)))
}

// StatusCode is how the retry and breaker packages read the status.
func (e *StatusError) StatusCode() int { return e.Code }

// Check returns an error that wraps a [*StatusError] if resp's status is 400 or
// above, and otherwise nil. It works with any client and leaves the body alone.
//
// The error carries the Retry-After header and any retries that a [Transport]
// has made, so an enclosing [retry.Do] neither comes back early nor repeats them.
func Check(resp *http.Response) error {
	if resp.StatusCode < 400 {
		return nil
	}
	if resp.Request != nil {
		if c, ok := resp.Request.Context().Value(callKey{}).(*call); ok && fault.Status(c.err) == resp.StatusCode {
			return c.err
		}
	}
	return statusError(resp)
}

func statusError(resp *http.Response) error {
	err := &StatusError{resp.StatusCode}
	if wait := RetryAfter(resp); wait > 0 && fault.Unwell(resp.StatusCode) {
		return retry.After(err, wait)
	}
	return err
}

// RetryAfter returns the wait that resp's Retry-After header asks for, in seconds
// or as a date. It is 0 if resp is nil or the header is absent, invalid or in the
// past. The server chooses the value, so bound it before sleeping.
func RetryAfter(resp *http.Response) time.Duration {
	if resp == nil {
		return 0
	}
	value := strings.TrimSpace(resp.Header.Get("Retry-After"))
	if seconds, err := strconv.ParseUint(value, 10, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(min(seconds, uint64(math.MaxInt64/time.Second))) * time.Second
	}
	when, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	// The server's clock set the date, so measure against that clock if possible.
	now, err := http.ParseTime(resp.Header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(when.Sub(now), 0)
}
