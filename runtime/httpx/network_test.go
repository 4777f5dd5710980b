//go:build go1.25

package httpx_test

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/reslint/reslint/runtime/breaker"
	"github.com/reslint/reslint/runtime/httpx"
	"github.com/reslint/reslint/runtime/retry"
)

// pipes is a listener in memory, so that a real server can run on a fake clock.
type pipes chan net.Conn

func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }
func (p pipes) Close() error   { close(p); return nil }

func (p pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

// serve starts a server of one HTTP version and returns the option that reaches it.
func serve(t *testing.T, version int, handler http.HandlerFunc) httpx.Option {
	protocols := new(http.Protocols)
	protocols.SetHTTP1(version == 1)
	protocols.SetUnencryptedHTTP2(version == 2)
	listener := make(pipes)
	server := &http.Server{Protocols: protocols, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		want(t, "HTTP version", r.ProtoMajor, version)
		handler(w, r)
	})}
	go func() { _ = server.Serve(listener) }()
	base := &http.Transport{Protocols: protocols, DialContext: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		listener <- far
		return near, nil
	}}
	t.Cleanup(func() {
		base.CloseIdleConnections()
		_ = server.Close()
	})
	return httpx.Base(base)
}

// trickle writes n chunks, a second apart.
func trickle(w http.ResponseWriter, r *http.Request, n int, chunk string) {
	for i := 0; i < n && r.Context().Err() == nil; i++ {
		_, _ = io.WriteString(w, chunk)
		w.(http.Flusher).Flush()
		_ = retry.Sleep(r.Context(), time.Second)
	}
}

func TestBodies(t *testing.T) {
	chunk := strings.Repeat("x", 100<<10)
	for _, version := range []int{1, 2} {
		name := fmt.Sprintf("HTTP/%d ", version)
		virtual(t, name+"large and slow outlives the attempt's timeout", func(t *testing.T) {
			base := serve(t, version, func(w http.ResponseWriter, r *http.Request) { trickle(w, r, 20, chunk) })
			client := httpx.NewClient(base, httpx.AttemptTimeout(time.Second), httpx.Retry(retry.AttemptTimeout(time.Second)))
			body, err := get(t, client, target)
			want(t, "error", err, nil)
			want(t, "length", len(body), 20*len(chunk))
		})
		for kind, part := range map[string]string{"slow": "x", "large": chunk} {
			virtual(t, name+kind+" and endless does not hold up the retry", func(t *testing.T) {
				var requests atomic.Int64
				base := serve(t, version, func(w http.ResponseWriter, r *http.Request) {
					if requests.Add(1) == 1 {
						w.WriteHeader(503)
						trickle(w, r, 1000, part)
					}
				})
				start := time.Now()
				_, err := get(t, httpx.NewClient(base, exactly(time.Second)), target)
				want(t, "error", err, nil)
				want(t, "requests", requests.Load(), 2)
				want(t, "within the wait and the drain", time.Since(start) <= 1100*time.Millisecond, true)
			})
		}
		virtual(t, name+"half drained is whole when the retry is refused", func(t *testing.T) {
			base := serve(t, version, func(w http.ResponseWriter, r *http.Request) {
				w.WriteHeader(503)
				trickle(w, r, 5, chunk)
			})
			body, err := get(t, httpx.NewClient(base, httpx.Breaker(breaker.MinCalls(1))), target)
			want(t, "error", err, nil)
			want(t, "length", len(body), 5*len(chunk))
		})
		virtual(t, name+"is sent again after an attempt times out", func(t *testing.T) {
			var requests atomic.Int64
			base := serve(t, version, func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				if requests.Add(1) == 1 {
					<-r.Context().Done()
					return
				}
				_, _ = w.Write(body)
			})
			body, err := fetch(httpx.NewClient(base), request(t, "PUT", target, strings.NewReader(chunk)))
			want(t, "error", err, nil)
			want(t, "echoed", body == chunk, true)
		})
	}
}

func TestRetriesReuseTheConnection(t *testing.T) {
	for _, reply := range []string{"", strings.Repeat("x", 20<<10)} {
		var requests, conns atomic.Int64
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.WriteHeader(503)
			_, _ = io.WriteString(w, reply)
		}))
		server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
			if state == http.StateNew {
				conns.Add(1)
			}
		}
		server.Start()
		client := httpx.NewClient(httpx.Base(server.Client().Transport), exactly(1))
		for range 2 {
			body, err := get(t, client, server.URL)
			want(t, "error", err, nil)
			want(t, "length", len(body), len(reply))
		}
		want(t, "requests", requests.Load(), 6)
		want(t, "connections", conns.Load(), 1)
		client.CloseIdleConnections()
		_, _ = get(t, client, server.URL)
		want(t, "connections after closing the idle one", conns.Load(), 2)
		server.Close()
	}
}

func TestUpgradedBodyStaysWritable(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		conn, buffered, err := http.NewResponseController(w).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		defer func() { _ = conn.Close() }()
		_, _ = io.WriteString(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n")
		_, _ = io.CopyN(conn, buffered, 4)
	}))
	defer server.Close()
	req := request(t, "GET", server.URL, nil)
	req.Header = http.Header{"Connection": {"Upgrade"}, "Upgrade": {"echo"}}
	resp, err := httpx.NewClient(httpx.Timeout(0)).Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	conn, ok := resp.Body.(io.ReadWriter)
	if !ok {
		t.Fatalf("%T is not writable", resp.Body)
	}
	_, _ = io.WriteString(conn, "ping")
	echo, _ := io.ReadAll(conn)
	want(t, "echo", string(echo), "ping")
}

func TestRealFailures(t *testing.T) {
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	gone := httptest.NewServer(http.NotFoundHandler())
	gone.Close()

	for _, c := range []struct {
		name, method, url, header string
		retries                   int
		failures                  int64
		notRun                    bool
	}{
		{"refused POST", "POST", gone.URL, "", 2, 3, true},
		{"POST cut off", "POST", hangsUp.URL, "", 0, 1, false},
		{"GET cut off", "GET", hangsUp.URL, "", 2, 3, false},
		{"untrusted certificate", "GET", untrusted.URL, "", 0, 1, true},
		{"bad scheme", "GET", "x" + hangsUp.URL, "", 0, 0, false},
		{"bad header", "GET", hangsUp.URL, "a\nb", 0, 0, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			retries := 0
			transport := httpx.NewTransport(exactly(1), httpx.Retry(retry.OnRetry(func(retry.Event) { retries++ })))
			req := request(t, c.method, c.url, nil)
			req.Header.Set("Note", c.header)
			_, err := fetch(&http.Client{Transport: transport}, req)
			want(t, "failed", err != nil, true)
			want(t, "retries", retries, c.retries)
			want(t, "failures", transport.Breakers().Get(req.URL.Host).Snapshot().Failures, c.failures)
			want(t, "NotRun", retry.NotRun(err), c.notRun)
			want(t, "Transient for an outer loop", retry.Transient(err), false)
			var cert *tls.CertificateVerificationError
			want(t, "certificate error", errors.As(err, &cert), c.url == untrusted.URL)
		})
	}
}
