package main

import (
	"bufio"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"strings"
	"time"
)

// session speaks the line protocol of the licence server.
type session struct {
	net.Conn
	lines *bufio.Reader
}

func open(addr string) (*session, error) {
	d := &net.Dialer{Timeout: 5 * time.Second}
	c, err := tls.DialWithDialer(d, "tcp", addr, &tls.Config{MinVersion: tls.VersionTLS13})
	if err != nil {
		return nil, fmt.Errorf("dial %s: %w", addr, err)
	}
	return &session{Conn: c, lines: bufio.NewReader(c)}, nil
}

func (s *session) ask(verb, arg string) (string, error) {
	if err := s.SetDeadline(time.Now().Add(10 * time.Second)); err != nil {
		return "", err
	}
	if _, err := s.Write([]byte(verb + " " + arg + "\r\n")); err != nil {
		return "", err
	}
	line, err := s.lines.ReadString('\n')
	if err != nil {
		return "", err
	}
	if msg, refused := strings.CutPrefix(line, "-ERR "); refused {
		return "", errors.New(msg)
	}
	return strings.TrimSpace(line), nil
}

func main() {
	s, err := open("licences.example:7443")
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	seats, err := s.ask("SEATS", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(seats)
}
