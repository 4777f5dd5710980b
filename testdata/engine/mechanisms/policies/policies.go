// Package policies keeps the state of its retries in objects, tables and errors.
package policies

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"example.com/engine/remote"
)

func get(path string) error { return remote.Get("https://books.example/" + path) }

type backoff struct {
	next, most time.Duration
	left       int
}

func (b *backoff) wait() bool {
	if b.left--; b.left <= 0 {
		return false
	}
	time.Sleep(b.next) // want nojitter `makes 6 attempts`
	b.next = min(b.next*3/2, b.most)
	return true
}

func Object() error {
	b := backoff{next: time.Second, most: time.Minute, left: 6}
	for {
		if err := get("object"); err == nil || !b.wait() {
			return err
		}
	}
}

var delays = [...]time.Duration{time.Second, 2 * time.Second, 10 * time.Second}

func Table() error {
	for n := 0; ; n++ {
		if err := get("table"); err == nil || n == len(delays) {
			return err
		}
		time.Sleep(delays[n]) // want nojitter `makes 4 attempts`
	}
}

func Collected() error {
	var failures []error
	for len(failures) < 3 {
		err := get("collected")
		if err == nil {
			return nil
		}
		failures = append(failures, err)
		time.Sleep(time.Second) // want nojitter `makes 3 attempts`
	}
	return errors.Join(failures...)
}

func Atomic() error {
	var made atomic.Int32
	for {
		if err := get("atomic"); err == nil || made.Add(1) >= 5 {
			return err
		}
		time.Sleep(time.Second) // want nojitter `makes 5 attempts`
	}
}

func UntilClosed(closed *atomic.Bool) {
	for !closed.Load() && get("closed") != nil {
		time.Sleep(time.Second) // want nojitter
	}
}

func Flag() bool {
	done := false
	for n := 0; n < 3 && !done; n++ {
		if done = get("flag") == nil; !done {
			time.Sleep(time.Second) // want nojitter `makes 3 attempts`
		}
	}
	return done
}

func Timer(ctx context.Context) (err error) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for range 4 {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-timer.C:
		}
		if err = remote.GetContext(ctx, "https://books.example/timer"); err == nil {
			break
		}
		timer.Reset(time.Second) // want nojitter `makes 4 attempts`
	}
	return err
}

func Mutual() error { return try(0) }

func try(n int) error {
	if err := get("mutual"); err != nil {
		return later(n, err)
	}
	return nil
}

func later(n int, err error) error {
	if n == 2 {
		return err
	}
	time.Sleep(time.Second) // want nojitter `makes 3 attempts`
	return try(n + 1)
}

func Switch() error {
	for n := 1; ; n++ {
		resp, err := remote.Client.Get("https://books.example/switch")
		if err != nil {
			return err
		}
		resp.Body.Close()
		switch resp.StatusCode {
		case http.StatusBadGateway, http.StatusServiceUnavailable:
			if n < 3 {
				time.Sleep(time.Second) // want nojitter `makes 3 attempts after 503`
				continue
			}
			return errors.New(resp.Status)
		}
		return nil
	}
}

func PerItem(isbns []string) {
	for _, isbn := range isbns {
		for range 3 {
			if get(isbn) == nil {
				break
			}
			time.Sleep(time.Second) // want nojitter `makes 3 attempts`
		}
	}
}

func PerMessage(isbns <-chan string) {
	for isbn := range isbns {
		for n := 0; n < 3 && get(isbn) != nil; n++ {
			time.Sleep(time.Second) // want nojitter `makes 3 attempts`
		}
	}
}

func SamePageAgain() {
	for page, failures := 1, 0; page < 100 && failures < 3; {
		if get("all?page="+strconv.Itoa(page)) != nil {
			failures++
			time.Sleep(time.Second) // want nojitter `makes 3 attempts`
			continue
		}
		page++
	}
}
