// Package waiting repeats calls to wait for a state, or to do new work.
package waiting

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"example.com/engine/remote"
)

func state(ctx context.Context) (ready bool, err error) {
	req, _ := http.NewRequestWithContext(ctx, "GET", "https://vm.example/machines/1", nil)
	resp, err := remote.Client.Do(req)
	if err != nil {
		return false, err
	}
	defer resp.Body.Close()
	return ready, json.NewDecoder(resp.Body).Decode(&ready)
}

func until(ctx context.Context, done func(context.Context) (bool, error)) error {
	for range 60 {
		if ok, err := done(ctx); ok || err != nil {
			return err
		}
		if err := remote.Sleep(ctx, time.Second); err != nil {
			return err
		}
	}
	return errors.New("not ready")
}

func Ready(ctx context.Context) error { return until(ctx, state) }

func Accepted() error {
	for range 30 {
		resp, err := remote.Client.Get("https://vm.example/exports/1")
		if err != nil || resp.StatusCode != http.StatusAccepted {
			return remote.Check(resp, err)
		}
		resp.Body.Close()
		time.Sleep(time.Second)
	}
	return errors.New("not ready")
}

func Links() error {
	for url := "https://vm.example/machines"; url != ""; {
		resp, err := remote.Client.Get(url)
		if err != nil {
			return err
		}
		resp.Body.Close()
		url = resp.Header.Get("Link")
	}
	return nil
}

func Probe() (failed int) {
	for range 10 {
		if remote.Check(remote.Client.Post("https://vm.example/load", "", nil)) != nil {
			failed++
		}
	}
	return failed
}

func Seed() error {
	for range 10 {
		if err := remote.Check(remote.Client.Post("https://vm.example/machines", "", nil)); err != nil {
			return err
		}
	}
	return nil
}

func Fallback() error {
	if remote.Get("https://primary.example/zones") == nil {
		return nil
	}
	return remote.Get("https://replica.example/zones")
}

type ring struct {
	hosts []string
	at    int
}

func (r *ring) next() string {
	r.at = (r.at + 1) % len(r.hosts)
	return r.hosts[r.at]
}

func RoundRobin(hosts []string) (err error) {
	r := &ring{hosts: hosts}
	for range 3 {
		if err = remote.Get(r.next() + "/zones"); err == nil {
			break
		}
	}
	return err
}

func Accept(listener net.Listener) error {
	for {
		conn, err := listener.Accept()
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		conn.Close()
	}
}

func Lines(next func() (string, bool)) {
	for line, ok := next(); ok; line, ok = next() {
		if err := remote.Check(remote.Client.Post("https://vm.example/events", "", strings.NewReader(line))); err != nil {
			log.Print(err)
			continue
		}
	}
}

func Drain(queue []string) {
	for len(queue) > 0 {
		event := queue[0]
		queue = queue[1:]
		if err := remote.Check(remote.Client.Post("https://vm.example/events", "", strings.NewReader(event))); err != nil {
			log.Print(err)
		}
	}
}

func Each(events iter.Seq[string]) {
	for event := range events {
		log.Print(remote.Check(remote.Client.Post("https://vm.example/events", "", strings.NewReader(event))))
	}
}

type folder struct {
	name     string
	children []*folder
}

func walk(f *folder) error {
	err := remote.Check(remote.Client.Post("https://vm.example/folders", "", strings.NewReader(f.name)))
	for _, child := range f.children {
		err = errors.Join(err, walk(child))
	}
	return err
}

func Upload(document []byte) error {
	var top folder
	if err := json.Unmarshal(document, &top); err != nil {
		return err
	}
	return walk(&top)
}

func Heartbeat() {
	if err := remote.Get("https://vm.example/alive"); err != nil {
		log.Print(err)
	}
	time.AfterFunc(time.Minute, Heartbeat)
}
