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
	io.ReadCloser
	filled chan struct{}
	head   bytes.Buffer
	err    error // what cut the head short, usually io.EOF
}

func newSpool(body io.ReadCloser) *spool {
	s := &spool{ReadCloser: body, filled: make(chan struct{})}
	go func() {
		defer close(s.filled)
		_, s.err = io.CopyN(&s.head, body, drainBytes+1)
	}()
	return s
}

func (s *spool) Read(p []byte) (int, error) {
	<-s.filled
	if s.head.Len() > 0 {
		return s.head.Read(p)
	} else if s.err != nil {
		return 0, s.err
	}
	return s.ReadCloser.Read(p)
}

// Close gives the spool a last moment to reach the end of the body.
func (s *spool) Close() error {
	select {
	case <-s.filled:
	case <-time.After(drainTime):
	}
	return s.ReadCloser.Close()
}
