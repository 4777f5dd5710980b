package httpx

import (
	"bytes"
	"io"
	"net/http"
	"time"
)

// Past these bounds a new connection is cheaper than draining the old one.
const (
	drainBytes = 64 << 10
	drainTime  = 100 * time.Millisecond
)

// guardedBody keeps an attempt's context and bulkhead slot while it is in use.
type guardedBody struct {
	io.ReadCloser
	release, cancel func()
}

func guard(body io.ReadCloser, release, cancel func()) io.ReadCloser {
	if body == nil || body == http.NoBody {
		release()
		cancel()
		return http.NoBody
	}
	guarded := &guardedBody{body, release, cancel}
	if w, ok := body.(io.Writer); ok { // the connection, after status 101
		return struct {
			io.ReadCloser
			io.Writer
		}{guarded, w}
	}
	return guarded
}

func (b *guardedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil {
		b.release()
	}
	return n, err
}

func (b *guardedBody) Close() error {
	defer b.cancel()
	defer b.release()
	return b.ReadCloser.Close()
}

// A spool reads the start of a body into memory during the wait for a retry.
// That frees the connection of a short body at once, yet the whole body stays
// readable in case the retry is never sent.
type spool struct {
	io.Closer
	filled chan struct{}
	all    io.Reader // set before filled is closed
}

func newSpool(body io.ReadCloser) *spool {
	s := &spool{Closer: body, filled: make(chan struct{})}
	go func() {
		defer close(s.filled)
		var head bytes.Buffer
		var rest io.Reader = body
		if _, err := io.CopyN(&head, body, drainBytes+1); err != nil {
			rest = endedReader{err}
		}
		s.all = io.MultiReader(&head, rest)
	}()
	return s
}

func (s *spool) Read(p []byte) (int, error) {
	<-s.filled
	return s.all.Read(p)
}

// drain gives the spool a last moment to reach the end of the body.
func (s *spool) drain() {
	timer := time.NewTimer(drainTime)
	defer timer.Stop()
	select {
	case <-s.filled:
	case <-timer.C:
	}
}

type endedReader struct{ err error }

func (r endedReader) Read([]byte) (int, error) { return 0, r.err }
