//go:build go1.25

// synctest needs the timers of Go 1.23, which go.mod is too old to turn on.
//go:debug asynctimerchan=0

package httpx_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reslint/reslint/runtime/breaker"
	"github.com/reslint/reslint/runtime/bulkhead"
	"github.com/reslint/reslint/runtime/httpx"
	"github.com/reslint/reslint/runtime/retry"
)

const target = "http://api.test/"

var (
	errRefused = &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
	errReset   = &net.OpError{Op: "read", Err: syscall.ECONNRESET}
)

func virtual(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func exactly(d time.Duration) httpx.Option {
	return httpx.Retry(retry.WithBackoff(retry.Backoff{Base: d, Cap: d, Spread: retry.Decorrelated}))
}

// fake is a base transport that gives one answer and records what it was sent.
type fake struct {
	status int
	header http.Header
	err    error
	hang   bool

	mu           sync.Mutex
	bodies, keys []string
}

func (f *fake) RoundTrip(req *http.Request) (*http.Response, error) {
	var body []byte
	if req.Body != nil {
		body, _ = io.ReadAll(req.Body)
		_ = req.Body.Close()
	}
	f.mu.Lock()
	f.bodies, f.keys = append(f.bodies, string(body)), append(f.keys, req.Header.Get("Idempotency-Key"))
	reply := fmt.Sprint("reply ", len(f.bodies))
	f.mu.Unlock()
	if f.hang {
		<-req.Context().Done()
		return nil, req.Context().Err()
	}
	if f.err != nil {
		return nil, f.err
	}
	return &http.Response{StatusCode: f.status, Header: f.header, Body: &tracked{Reader: strings.NewReader(reply)}}, nil
}

func (f *fake) client(opts ...httpx.Option) *http.Client {
	return httpx.NewClient(append(opts, httpx.Base(f))...)
}

// tracked is a body that fails once closed.
type tracked struct {
	io.Reader
	closes atomic.Int64
}

func (b *tracked) Close() error { b.closes.Add(1); return nil }

func (b *tracked) Read(p []byte) (int, error) {
	if b.closes.Load() > 0 {
		return 0, http.ErrBodyReadAfterClose
	}
	return b.Reader.Read(p)
}

func request(t *testing.T, method, url string, body io.Reader) *http.Request {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, url, body)
	if err != nil {
		t.Fatal(err)
	}
	return req
}

// fetch returns the body of the response to req.
func fetch(client *http.Client, req *http.Request) (string, error) {
	resp, err := client.Do(req)
	if err != nil {
		return "", err
	}
	body, err := io.ReadAll(resp.Body)
	return string(body), errors.Join(err, resp.Body.Close())
}

func get(t *testing.T, client *http.Client, url string) (string, error) {
	return fetch(client, request(t, "GET", url, nil))
}

func TestResendsOnlyWhatIsSafe(t *testing.T) {
	for _, c := range []struct {
		method, key string
		status      int
		err         error
		sent        int
	}{
		{"GET", "", 200, nil, 1}, {"GET", "", 404, nil, 1}, {"GET", "", 501, nil, 1},
		{"GET", "", 500, nil, 3}, {"GET", "", 0, errReset, 3},
		{"PUT", "", 503, nil, 3}, {"DELETE", "", 408, nil, 3},
		{"POST", "", 500, nil, 1}, {"POST", "", 503, nil, 1}, {"POST", "", 0, errReset, 1},
		{"PATCH", "", 500, nil, 1}, {"LOCK", "", 500, nil, 1},
		{"POST", "", 429, nil, 3}, {"POST", "", 0, errRefused, 3},
		{"POST", "Idempotency-Key", 500, nil, 3}, {"PATCH", "X-Idempotency-Key", 0, errReset, 3},
	} {
		virtual(t, fmt.Sprint(c), func(t *testing.T) {
			f := &fake{status: c.status, err: c.err}
			req := request(t, c.method, target, strings.NewReader("payload"))
			if c.key != "" {
				req.Header.Set(c.key, "k")
			}
			_, err := fetch(f.client(), req)
			want(t, "error matches", errors.Is(err, c.err), true)
			want(t, "sent", strings.Join(f.bodies, ""), strings.Repeat("payload", c.sent))
		})
	}
}

func TestIdempotencyKeys(t *testing.T) {
	keys := func(t *testing.T, own string, opts ...httpx.Option) []string {
		f, req := &fake{status: 503}, request(t, "POST", target, strings.NewReader("payload"))
		if own != "" {
			req.Header.Set("Idempotency-Key", own)
		}
		body := req.Body
		_, err := fetch(f.client(opts...), req)
		want(t, "error", err, nil)
		want(t, "the caller's header", req.Header.Get("Idempotency-Key"), own)
		want(t, "the caller's body", req.Body, body)
		return f.keys
	}
	synctest.Test(t, func(t *testing.T) {
		want(t, "unasked", fmt.Sprintf("%q", keys(t, "")), `[""]`)
		want(t, "the caller's", fmt.Sprint(keys(t, "k", httpx.AddIdempotencyKeys())), "[k k k]")
		first, second := keys(t, "", httpx.AddIdempotencyKeys()), keys(t, "", httpx.AddIdempotencyKeys())
		want(t, "length", len(first[0]), 32)
		want(t, "one key for all attempts", strings.Join(first, ""), strings.Repeat(first[0], 3))
		want(t, "same key for two requests", first[0] == second[0], false)
	})
}

func TestRequestBody(t *testing.T) {
	virtual(t, "without GetBody is sent once", func(t *testing.T) {
		f, body := &fake{err: errRefused}, &tracked{Reader: strings.NewReader("stream")}
		_, _ = fetch(f.client(), request(t, "PUT", target, body))
		want(t, "sent", len(f.bodies), 1)
		want(t, "closes", body.closes.Load(), 1)
	})
	virtual(t, "is closed when nothing is sent", func(t *testing.T) {
		f := &fake{status: 200}
		transport := httpx.NewTransport(httpx.Base(f), httpx.Bulkhead(1))
		transport.Breakers().Get("open.test").Trip()
		held, err := transport.RoundTrip(request(t, "GET", "http://full.test", nil))
		want(t, "error", err, nil)
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		for reason, req := range map[error]*http.Request{
			breaker.ErrOpen:  request(t, "POST", "http://OPEN.test", nil),
			bulkhead.ErrFull: request(t, "POST", "http://full.test", nil),
			context.Canceled: request(t, "POST", target, nil).WithContext(ended),
		} {
			body := &tracked{}
			req.Body = body
			_, err := transport.RoundTrip(req)
			want(t, "matches "+reason.Error(), errors.Is(err, reason), true)
			want(t, "closes", body.closes.Load(), 1)
		}
		want(t, "sent", len(f.bodies), 1)
		want(t, "failures of the full host", transport.Breakers().Get("full.test").Snapshot().Failures, 0)
		want(t, "Close", held.Body.Close(), nil)
	})
}

func TestGivingUpReturnsTheLastResponseReadable(t *testing.T) {
	for name, c := range map[string]struct {
		opts   []httpx.Option
		header http.Header
		reply  string
	}{
		"attempts":    {nil, nil, "reply 3"},
		"budget":      {[]httpx.Option{httpx.Budget(0, 1, 0)}, nil, "reply 2"},
		"deadline":    {[]httpx.Option{exactly(time.Minute)}, nil, "reply 1"},
		"Retry-After": {nil, http.Header{"Retry-After": {"86400"}}, "reply 1"},
		"breaker":     {[]httpx.Option{httpx.Breaker(breaker.MinCalls(2))}, nil, "reply 2"},
	} {
		virtual(t, name, func(t *testing.T) {
			body, err := get(t, (&fake{status: 503, header: c.header}).client(c.opts...), target)
			want(t, "error", err, nil)
			want(t, "body", body, c.reply)
		})
	}
	virtual(t, "failed replay", func(t *testing.T) {
		req := request(t, "PUT", target, strings.NewReader("payload"))
		req.GetBody = func() (io.ReadCloser, error) { return nil, errors.New("gone") }
		body, err := fetch((&fake{status: 503}).client(), req)
		want(t, "error", err, nil)
		want(t, "body", body, "reply 1")
	})
}

func TestRetryAfter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const longest = math.MaxInt64 / time.Second * time.Second
		soon := time.Now().UTC().Add(7 * time.Second)
		for value, wait := range map[string]time.Duration{
			"": 0, "0": 0, "-5": 0, "soon": 0, "1.5": 0, " 3 ": 3 * time.Second,
			"9223372037": longest, "99999999999999999999999": longest,
			soon.Format(http.TimeFormat):                  7 * time.Second,
			soon.Format("Monday, 02-Jan-06 15:04:05 GMT"): 7 * time.Second,
			soon.Format(time.ANSIC):                       7 * time.Second,
			soon.Add(-time.Hour).Format(http.TimeFormat):  0,
		} {
			want(t, "wait for "+value, httpx.RetryAfter(&http.Response{Header: http.Header{"Retry-After": {value}}}), wait)
		}
		want(t, "wait by the server's clock", httpx.RetryAfter(&http.Response{Header: http.Header{
			"Date": {"Tue, 01 Jan 1980 00:00:00 GMT"}, "Retry-After": {"Tue, 01 Jan 1980 00:00:04 GMT"},
		}}), 4*time.Second)
		want(t, "wait without a response", httpx.RetryAfter(nil), 0)

		start := time.Now()
		_, _ = get(t, (&fake{status: 429, header: http.Header{"Retry-After": {"4"}}}).client(), target)
		want(t, "two waits of 4 to 5 s", time.Since(start) >= 8*time.Second && time.Since(start) <= 10*time.Second, true)
	})
}

func TestClientTimeoutCoversAllAttemptsAndWaits(t *testing.T) {
	for name, c := range map[string]struct {
		opts []httpx.Option
		sent int
		took time.Duration
	}{
		"default": {nil, 3, 30 * time.Second},
		"set": {[]httpx.Option{
			httpx.Timeout(7500 * time.Millisecond), httpx.AttemptTimeout(time.Second), exactly(time.Second), httpx.Retry(retry.Attempts(99)),
		}, 4, 7 * time.Second},
	} {
		virtual(t, name, func(t *testing.T) {
			f, start := &fake{hang: true}, time.Now()
			client := f.client(c.opts...)
			_, err := get(t, client, target)
			var netErr net.Error
			want(t, "is a timeout", errors.As(err, &netErr) && netErr.Timeout(), true)
			want(t, "sent", len(f.bodies), c.sent)
			want(t, "time", time.Since(start), c.took)
			want(t, "failures", client.Transport.(*httpx.Transport).Breakers().Get("api.test").Snapshot().Failures, int64(c.sent))
		})
	}
}

func TestStormThenRecovery(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fake{status: 503}
		client := f.client()
		for range 1000 {
			_, _ = get(t, client, target)
			time.Sleep(10 * time.Millisecond)
		}
		t.Logf("1000 calls sent %d requests", len(f.bodies))
		want(t, "the breaker holds back all but a few", len(f.bodies) <= 13, true)

		f.status = 200
		_, err := get(t, client, "http://other.test")
		want(t, "another host's error", err, nil)
		time.Sleep(6250 * time.Millisecond)
		for range 100 {
			_, err := get(t, client, target)
			want(t, "error after recovery", err, nil)
		}
	})
}

func TestEachHostHasItsOwnBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fake{status: 503}
		client := f.client(httpx.Breaker(breaker.MinCalls(math.MaxInt)), exactly(time.Millisecond))
		for range 1000 {
			_, _ = get(t, client, target)
		}
		want(t, "sent", len(f.bodies), 1110)
		_, _ = get(t, client, "http://other.test")
		want(t, "sent to another host", len(f.bodies)-1110, 3)
	})
}

func TestCheckKeepsAnOuterLoopFromMultiplying(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			method       string
			status, sent int
		}{{"GET", 200, 1}, {"GET", 404, 1}, {"GET", 503, 3}, {"POST", 503, 1}} {
			f := &fake{status: c.status}
			client := f.client()
			err := retry.New().Do(t.Context(), func(ctx context.Context) error {
				resp, err := client.Do(request(t, c.method, target, nil).WithContext(ctx))
				if err != nil {
					return err
				}
				defer func() { _ = resp.Body.Close() }()
				return httpx.Check(resp)
			})
			var status *httpx.StatusError
			want(t, "has the status", errors.As(err, &status) && status.Code == c.status, c.status >= 400)
			want(t, "sent", len(f.bodies), c.sent)
		}
	})
}

// stalling answers 503 with a body that outlasts the wait. Since Go 1.27, closing a real
// one during a read waits on a mutex, which keeps virtual time from moving.
type stalling struct{ sent atomic.Int64 }

func (s *stalling) RoundTrip(*http.Request) (*http.Response, error) {
	s.sent.Add(1)
	body, w := io.Pipe()
	time.AfterFunc(5*time.Second, func() { _ = w.Close() })
	return &http.Response{StatusCode: http.StatusServiceUnavailable, Header: http.Header{}, Body: body, ContentLength: -1}, nil
}

func TestBulkheadSlot(t *testing.T) {
	oneSlot := httpx.Bulkhead(1, bulkhead.MaxWaiters(0))
	virtual(t, "is free during the wait", func(t *testing.T) {
		base := &stalling{}
		client := httpx.NewClient(httpx.Base(base), oneSlot, exactly(time.Second))
		var wg sync.WaitGroup
		for range 2 {
			wg.Go(func() { _, _ = get(t, client, target) })
			time.Sleep(time.Second / 2)
		}
		wg.Wait()
		want(t, "sent", base.sent.Load(), 6)
	})
	virtual(t, "is held until the body is done with", func(t *testing.T) {
		client := (&fake{status: 200}).client(oneSlot)
		for name, finish := range map[string]func(io.ReadCloser){
			"read":      func(body io.ReadCloser) { _, _ = io.ReadAll(body) },
			"closed":    func(body io.ReadCloser) { _ = body.Close() },
			"forgotten": func(io.ReadCloser) { time.Sleep(time.Minute) },
		} {
			resp, err := client.Get(target)
			if err != nil {
				t.Fatal(err)
			}
			_, err = get(t, client, target)
			want(t, "full before it is "+name, errors.Is(err, bulkhead.ErrFull), true)
			finish(resp.Body)
			_, err = get(t, client, target)
			want(t, "error after it is "+name, err, nil)
			_ = resp.Body.Close()
		}
	})
}

func TestBulkheadInUseSurvivesManyOtherHosts(t *testing.T) {
	client := (&fake{status: 200}).client(httpx.Bulkhead(1, bulkhead.MaxWaiters(0)))
	resp, err := client.Get(target)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	for i := range 1100 {
		_, _ = get(t, client, fmt.Sprintf("http://host%d.test", i))
	}
	_, err = get(t, client, target)
	want(t, "still full", errors.Is(err, bulkhead.ErrFull), true)
	want(t, "breakers kept", len(client.Transport.(*httpx.Transport).Breakers().Snapshots()), 1024)
}

func TestLogsEventsWithoutTheURL(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		client := (&fake{status: 503}).client(httpx.Logger(slog.New(slog.NewTextHandler(&out, nil))), httpx.Breaker(breaker.MinCalls(3)))
		_, _ = get(t, client, "http://user:secret@api.test/secret?token=secret")
		for text, times := range map[string]int{
			"retrying request": 2, "request failed": 1, "from=closed to=open": 1, "host=api.test": 4, "secret": 0,
		} {
			want(t, "lines with "+text, strings.Count(out.String(), text), times)
		}
	})
}
