//go:build go1.25

package retry_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"syscall"
	"testing"
	"testing/synctest"

	"github.com/reslint/reslint/runtime/breaker"
	"github.com/reslint/reslint/runtime/bulkhead"
	"github.com/reslint/reslint/runtime/retry"
)

type status int

func (s status) Error() string   { return fmt.Sprint("status ", int(s)) }
func (s status) StatusCode() int { return int(s) }

type sdkStatus int

func (s sdkStatus) Error() string       { return fmt.Sprint("status ", int(s)) }
func (s sdkStatus) HTTPStatusCode() int { return int(s) }

func viaHTTP(err error) error { return &url.Error{Op: "Post", URL: "https://example.test/", Err: err} }
func dial(err error) error    { return viaHTTP(&net.OpError{Op: "dial", Err: err}) }

func TestClassifiesByTypeThroughWrapping(t *testing.T) {
	want(t, "Transient(nil)", retry.Transient(nil), false)
	want(t, "NotRun(nil)", retry.NotRun(nil), false)
	for _, c := range []struct {
		name                       string
		err                        error
		retried, transient, notRun bool
	}{
		{"unknown", errDown, true, false, false},
		{"misleading text", errors.New("x509: no such host: connection refused"), true, false, false},
		{"refused", dial(syscall.ECONNREFUSED), true, true, true},
		{"bare refused", syscall.ECONNREFUSED, true, true, true},
		{"dial timeout", dial(context.DeadlineExceeded), true, true, true},
		{"reset", viaHTTP(&net.OpError{Op: "read", Err: syscall.ECONNRESET}), true, true, false},
		{"closed early", viaHTTP(io.EOF), true, true, false},
		{"cut body", io.ErrUnexpectedEOF, true, true, false},
		{"timeout", context.DeadlineExceeded, true, true, false},
		{"cancelled by another context", viaHTTP(context.Canceled), true, false, false},
		{"name server down", dial(&net.DNSError{IsTemporary: true}), true, true, true},
		{"unknown host", dial(&net.DNSError{IsNotFound: true}), false, false, true},
		{"bad address", dial(&net.AddrError{}), false, false, true},
		{"certificate", viaHTTP(&tls.CertificateVerificationError{Err: errDown}), false, false, true},
		{"bare certificate", x509.UnknownAuthorityError{}, false, false, false},
		{"bad scheme", &url.Error{Op: "Get", URL: "htp://example.test", Err: errDown}, false, false, false},
		{"open breaker", viaHTTP(breaker.ErrOpen), false, false, true},
		{"full bulkhead", bulkhead.ErrFull, false, false, true},
		{"404", status(404), false, false, false},
		{"408", status(408), true, true, false},
		{"429", status(429), true, true, true},
		{"429 from an SDK", sdkStatus(429), true, true, true},
		{"403 from an SDK", sdkStatus(403), false, false, false},
		{"501", status(501), false, false, false},
		{"503", status(503), true, true, false},
		{"404 marked for retry", retry.After(status(404), 0), true, true, false},
		{"refusal marked for retry", retry.After(breaker.ErrOpen, 0), false, false, true},
		{"permanent", retry.Permanent(status(503)), false, false, false},
		{"joined, one may have run", errors.Join(status(429), context.DeadlineExceeded), true, true, false},
		{"joined, none ran", errors.Join(status(429), dial(syscall.ECONNREFUSED)), true, true, true},
	} {
		virtual(t, c.name, func(t *testing.T) {
			for _, err := range []error{c.err, fmt.Errorf("a: %w", fmt.Errorf("b: %w", c.err))} {
				calls, _ := failing(t.Context(), err)
				want(t, "retried", calls > 1, c.retried)
				want(t, "Transient", retry.Transient(err), c.transient)
				want(t, "NotRun", retry.NotRun(err), c.notRun)
			}
		})
	}
}

func TestNotRunCoversEveryAttempt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for first, notRun := range map[error]bool{status(429): true, status(500): false} {
			next := first
			err := retry.New().Do(t.Context(), func(context.Context) error {
				defer func() { next = status(429) }()
				return next
			})
			want(t, "NotRun", retry.NotRun(fmt.Errorf("wrapped: %w", err)), notRun)
			want(t, "Transient after giving up", retry.Transient(err), false)
		}
	})
}
