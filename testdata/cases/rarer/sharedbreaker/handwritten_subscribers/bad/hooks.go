package hooks

import (
	"bytes"
	"errors"
	"net/http"
	"time"

	"example.com/twins/sharedbreaker/handwritten_subscribers/bad/fuse"
)

type Subscriber struct {
	URL string
}

type Dispatcher struct {
	hc   *http.Client
	fuse fuse.Fuse
}

func New() *Dispatcher { return &Dispatcher{hc: &http.Client{Timeout: 5 * time.Second}} }

func (d *Dispatcher) Publish(subs []*Subscriber, event []byte) (errs error) {
	for _, s := range subs {
		if !d.fuse.Allow() {
			errs = errors.Join(errs, fuse.ErrBlown)
			continue
		}
		err := d.post(s.URL, event)
		d.fuse.Record(err)
		errs = errors.Join(errs, err)
	}
	return errs
}

func (d *Dispatcher) post(to string, event []byte) error {
	resp, err := d.hc.Post(to, "application/json", bytes.NewReader(event))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return errors.New(resp.Status)
	}
	return nil
}
