package agent

import (
	crand "crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

type pacer struct {
	next time.Duration
	max  time.Duration
}

func entropy() uint16 {
	var b [2]byte
	crand.Read(b[:])
	return binary.BigEndian.Uint16(b[:])
}

func (p *pacer) advance(d *time.Duration) {
	*d = p.next + p.next*time.Duration(entropy()%100)/100
	p.next = min(2*p.next, p.max)
}

var hc = &http.Client{Timeout: 10 * time.Second}

func pull(trace uint16) ([]byte, error) {
	resp, err := hc.Get(fmt.Sprintf("https://control.example/policy?trace=%d", trace))
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return nil, errors.New(resp.Status)
	}
	return io.ReadAll(resp.Body)
}

func Policy() ([]byte, error) {
	p := pacer{next: time.Second, max: 30 * time.Second}
	var wait time.Duration
	tries := 0
again:
	doc, err := pull(entropy())
	if tries++; err != nil && tries < 6 {
		p.advance(&wait)
		time.Sleep(wait)
		goto again
	}
	return doc, err
}
