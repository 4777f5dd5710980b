package reopen

import (
	"time"

	"example.com/engine/remote"
)

type Session struct {
	url  string
	lost chan struct{}
}

func (s *Session) Open() error {
	if err := remote.Get(s.url); err != nil {
		return err
	}
	go s.listen()
	return nil
}

func (s *Session) listen() {
	<-s.lost
	s.reopen()
}

func (s *Session) reopen() {
	for s.Open() != nil { // want unboundedretry
		time.Sleep(time.Second) // want nojitter
	}
}
