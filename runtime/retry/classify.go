package retry

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/url"
	"syscall"

	"github.com/reslint/reslint/runtime/internal/fault"
)

// Transient reports whether err is known to be worth another attempt: a timeout,
// a network or HTTP transport failure, a status of 408, 429 or 5xx (but not 501
// or 505), or an error marked by [After].
//
// It is false for nil, for cancellation, for all that [Permanent] lists, for a
// loop that has already retried, and for errors it does not recognise. It cannot
// tell the caller's deadline from an attempt's, so check the context too.
func Transient(err error) bool {
	if err == nil || hopeless(err) || spent(err) || errors.Is(err, context.Canceled) {
		return false
	}
	return fault.Has[*delayed](err) || fault.Unwell(fault.Status(err)) || timedOut(err) ||
		fault.Has[*net.OpError](err) || fault.Has[*net.DNSError](err) || fault.Has[*url.Error](err) ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNREFUSED) ||
		errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE)
}

// NotRun reports whether err proves that the request had no effect, so that even
// a POST can be sent again: a failed name lookup, dial or certificate check, a
// local guard's refusal, or status 429. For an [*Error] or joined errors, that
// must hold for every attempt or part.
//
// The proof is about one request. If a client followed a redirect before it
// failed, the earlier request did run.
func NotRun(err error) bool {
	switch e := err.(type) {
	case nil:
		return false
	case *Error:
		return !e.ran
	case *net.OpError:
		return e.Op == "dial" || e.Op == "proxyconnect"
	case *net.DNSError, *tls.CertificateVerificationError, fault.Refusal:
		return true
	case syscall.Errno:
		return e == syscall.ECONNREFUSED
	case interface{ Unwrap() []error }:
		parts := e.Unwrap()
		for _, part := range parts {
			if !NotRun(part) {
				return false
			}
		}
		return len(parts) > 0
	case interface{ StatusCode() int }:
		return e.StatusCode() == 429 || e.StatusCode() == 0 && NotRun(errors.Unwrap(err))
	case interface{ HTTPStatusCode() int }:
		return e.HTTPStatusCode() == 429 || e.HTTPStatusCode() == 0 && NotRun(errors.Unwrap(err))
	}
	return NotRun(errors.Unwrap(err))
}

// hopeless reports whether another attempt is sure to be useless or unwanted.
func hopeless(err error) bool {
	if errors.Is(err, ErrPermanent) || fault.Has[fault.Refusal](err) {
		return true
	}
	if fault.Has[*delayed](err) {
		return false
	}
	var dns *net.DNSError
	return errors.As(err, &dns) && dns.IsNotFound || fault.Rejected(err) || badTLS(err) || badAddress(err)
}

func badTLS(err error) bool {
	var op *net.OpError
	return fault.Has[*tls.CertificateVerificationError](err) || fault.Has[tls.RecordHeaderError](err) ||
		fault.Has[x509.UnknownAuthorityError](err) || fault.Has[x509.HostnameError](err) ||
		fault.Has[x509.CertificateInvalidError](err) ||
		errors.As(err, &op) && op.Op == "remote error" // the peer's alert, as for our certificate
}

func badAddress(err error) bool {
	var e *url.Error
	if errors.As(err, &e) {
		// net/http gives these errors no type, so judge the URL itself.
		u, parseErr := url.Parse(e.URL)
		if parseErr != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
			return true
		}
	}
	return fault.Has[*net.AddrError](err) || fault.Has[net.UnknownNetworkError](err)
}

func timedOut(err error) bool {
	var t interface{ Timeout() bool }
	return errors.Is(err, context.DeadlineExceeded) || errors.As(err, &t) && t.Timeout()
}
