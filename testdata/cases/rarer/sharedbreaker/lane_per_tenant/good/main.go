package main

import (
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/sony/gobreaker/v2"
)

type Tenant struct{ ID, Callback string }
type Event struct {
	Tenant Tenant
	Body   string
}

type Hub struct {
	hc    *http.Client
	lanes map[string]chan Event
	wg    sync.WaitGroup
}

func newBreaker(name string) *gobreaker.CircuitBreaker[int] {
	return gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: name})
}

func (h *Hub) lane(t Tenant, in <-chan Event) {
	cb := newBreaker(t.ID)
	for ev := range in {
		_, err := cb.Execute(func() (int, error) {
			resp, err := h.hc.Post(t.Callback, "application/json", strings.NewReader(ev.Body))
			if err != nil {
				return 0, err
			}
			defer resp.Body.Close()
			if resp.StatusCode >= 500 {
				return 0, errors.New(resp.Status)
			}
			return resp.StatusCode, nil
		})
		if err != nil {
			log.Print(t.ID, err)
		}
	}
}

func (h *Hub) Publish(ev Event) {
	ch, ok := h.lanes[ev.Tenant.ID]
	if !ok {
		ch = make(chan Event, 16)
		h.lanes[ev.Tenant.ID] = ch
		h.wg.Go(func() { h.lane(ev.Tenant, ch) })
	}
	ch <- ev
}

func main() {
	h := &Hub{hc: &http.Client{Timeout: 5 * time.Second}, lanes: map[string]chan Event{}}
	dec := json.NewDecoder(os.Stdin)
	for {
		var ev Event
		if dec.Decode(&ev) != nil {
			break
		}
		h.Publish(ev)
	}
	for _, ch := range h.lanes {
		close(ch)
	}
	h.wg.Wait()
}
