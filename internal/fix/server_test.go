package fix_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// fault is how a server misbehaves.
type fault string

const (
	healthy      fault = ""
	silent       fault = "never replies"
	slowBody     fault = "sends its body after the timeout"
	failing      fault = "answers 500"
	hangsUp      fault = "hangs up without a reply"
	refuses      fault = "refuses connections"
	holdsAll     fault = "waits for a request for each item"
	holdsSixteen fault = "waits for 16 requests"
)

const (
	fixTimeout = 3 * time.Second // as in testdata/fixes/.reslint.yaml
	items      = 40
)

type request struct{ line, key string }

// traffic is what a server has seen.
type traffic struct {
	requests []request
	peak     int // at once
}

func (t traffic) count(text string) (n int) {
	for _, r := range t.requests {
		if strings.Contains(r.line, text) {
			n++
		}
	}
	return n
}

// charges counts the POSTs that a server which knows idempotency keys would run.
func (t traffic) charges() (n int) {
	for i, r := range t.requests {
		if strings.HasPrefix(r.line, "POST") && (r.key == "" || !slices.Contains(t.requests[:i], r)) {
			n++
		}
	}
	return n
}

func (t traffic) summary() (lines []string) {
	for _, r := range t.requests {
		lines = append(lines, r.line)
	}
	slices.Sort(lines)
	return lines
}

// server is a loopback server for HTTP and for gRPC's health check.
type server struct {
	*httptest.Server
	fault          fault
	reached, crowd chan struct{}

	mu       sync.Mutex
	seen     traffic
	inFlight int
}

func newServer(t *testing.T, f fault) *server {
	s := &server{fault: f, reached: make(chan struct{}), crowd: make(chan struct{})}
	s.Server = httptest.NewUnstartedServer(s)
	s.Config.Protocols = new(http.Protocols)
	s.Config.Protocols.SetHTTP1(true)
	s.Config.Protocols.SetUnencryptedHTTP2(true)
	s.Start()
	t.Cleanup(s.Close)
	if f == refuses {
		s.URL = "http://127.0.0.1:0" // nothing can listen on this port
	}
	return s
}

func (s *server) record(r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen.requests = append(s.seen.requests, request{r.Method + " " + r.URL.Path + " " + string(body), r.Header.Get("Idempotency-Key")})
	s.inFlight++
	s.seen.peak = max(s.seen.peak, s.inFlight)
	switch n := len(s.seen.requests); {
	case n == 1:
		close(s.reached)
	case n == items && s.fault == holdsAll, n == 16 && s.fault == holdsSixteen:
		close(s.crowd)
	}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.record(r)
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.inFlight--
	}()
	if r.ProtoMajor == 1 { // an idle connection would hold up the program's fake clock
		w.Header().Set("Connection", "close")
	}
	switch s.fault {
	case silent:
		<-r.Context().Done()
		return
	case slowBody:
		_ = http.NewResponseController(w).Flush()
		time.Sleep(fixTimeout * 3 / 2)
	case failing:
		w.WriteHeader(http.StatusInternalServerError)
	case hangsUp:
		panic(http.ErrAbortHandler)
	case holdsAll, holdsSixteen:
		select {
		case <-s.crowd:
		case <-r.Context().Done():
		}
	}
	if r.ProtoMajor == 2 {
		w.Header().Set("Content-Type", "application/grpc")
		w.Header().Set(http.TrailerPrefix+"Grpc-Status", "0")
		_, _ = w.Write(make([]byte, 5)) // an empty message
		return
	}
	_ = json.NewEncoder(w).Encode(slices.Repeat([]string{"item"}, items))
}
