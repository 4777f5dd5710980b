package setups

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"connectrpc.com/connect"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// A server fails every request in one way: with a status, "reset" or "silence".
type server struct {
	failure string
	mu      sync.Mutex
	keys    []string // the idempotency key of each request
	posts   int
}

func (s *server) record(method, key string) {
	s.mu.Lock()
	s.keys = append(s.keys, key)
	if method == http.MethodPost {
		s.posts++
	}
	s.mu.Unlock()
	if s.failure == "silence" {
		select {}
	}
}

func reset(c net.Conn) {
	_ = c.(*net.TCPConn).SetLinger(0)
	_ = c.Close()
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	s.record(r.Method, r.Header.Get("Idempotency-Key"))
	if s.failure == "reset" {
		c, _, _ := http.NewResponseController(w).Hijack()
		reset(c)
		return
	}
	if r.Header.Get("Connect-Protocol-Version") != "" {
		_ = connect.NewErrorWriter().Write(w, r, connect.NewError(connect.Code(grpcCodes[s.failure]), errors.New("failed")))
		return
	}
	code, _ := strconv.Atoi(s.failure)
	w.Header().Set("Content-Type", "application/json")
	if code == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "0")
	}
	w.WriteHeader(code)
	_, _ = io.WriteString(w, `{"error": {"type": "api_error", "message": "failed"}}`)
}

var grpcCodes = map[string]codes.Code{
	"400": codes.InvalidArgument, "404": codes.NotFound, "429": codes.ResourceExhausted,
	"500": codes.Internal, "503": codes.Unavailable, "reset": codes.Unavailable,
}

func (s *server) serveGRPC(l net.Listener) error {
	return grpc.NewServer(grpc.UnknownServiceHandler(func(any, grpc.ServerStream) error {
		s.record("", "")
		return status.Error(grpcCodes[s.failure], "failed")
	})).Serve(l)
}

// serveRedis fails INCR, and declines the commands of the handshake.
func (s *server) serveRedis(l net.Listener) error {
	for {
		c, err := l.Accept()
		if err != nil {
			return err
		}
		go func() {
			for lines := bufio.NewScanner(c); lines.Scan(); {
				n, _ := strconv.Atoi(strings.TrimPrefix(lines.Text(), "*"))
				var words []string
				for len(words) < 2*n && lines.Scan() {
					words = append(words, lines.Text())
				}
				if len(words) > 1 && words[1] == "incr" {
					if s.record("", ""); s.failure == "reset" {
						reset(c)
					}
				}
				_, _ = io.WriteString(c, "-ERR unknown command\r\n")
			}
		}()
	}
}

// serveNothing is a silent server of any protocol.
func serveNothing(l net.Listener) error {
	for {
		c, err := l.Accept()
		if err != nil {
			return err
		}
		go func() { _, _ = io.Copy(io.Discard, c) }()
	}
}

// serveSMTP greets, answers EHLO and DATA, and is silent at all else.
func serveSMTP(l net.Listener) error {
	replies := map[string]string{"EHLO localhost": "250 hello\r\n", "DATA": "354 go on\r\n"}
	for {
		c, err := l.Accept()
		if err != nil {
			return err
		}
		go func() {
			_, _ = io.WriteString(c, "220 ready\r\n")
			for lines := bufio.NewScanner(c); lines.Scan(); {
				_, _ = io.WriteString(c, replies[lines.Text()])
			}
		}()
	}
}
