package sidebyside

import (
	"net/http"
	"time"

	"example.com/engine/remote"
)

type store struct{ old bool }

func (s *store) look(name string, failed chan<- error) {
	var err error
	for n := range 3 {
		if err = remote.Get("http://stock.internal/items"); err == nil {
			break
		}
		remote.Pause(n)
	}
	failed <- err
}

func (s *store) Find(name string) error {
	failed := make(chan error, 2)
	go s.look(name, failed)
	go s.look(name, failed)
	return <-failed
}

var client = &http.Client{Timeout: time.Second}

func (s *store) create() error {
	return remote.Check(client.Post("http://stock.internal/orders", "", nil))
}

func (s *store) useOldSigner() { s.old = true }

func Open() error {
	s := &store{}
	err := s.create()
	if err != nil {
		s.useOldSigner()
		err = s.create()
	}
	return err
}
