package state

import (
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"

	"example.com/engine/remote"
)

func status(url string) error {
	resp, err := remote.Client.Get(url) // want lostdeadline
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	var reply struct{ Status string }
	if err := json.NewDecoder(resp.Body).Decode(&reply); err != nil {
		return err
	}
	if reply.Status != "green" {
		return errors.New(reply.Status)
	}
	return nil
}

// Ensure polls, though it learns of the state by an error.
func Ensure(ctx context.Context, url string) error {
	for status(url) != nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(5 * time.Second): // want nojitter?
		}
	}
	return nil
}

// Race starts its calls one after another, whatever becomes of them.
func Race(url string) error {
	results := make(chan error, 3)
	for n := range 3 {
		go func() {
			time.Sleep(time.Duration(n) * time.Second)
			results <- remote.Get(url)
		}()
	}
	return <-results
}

type Link struct{ state atomic.Int32 }

func NewLink() *Link { return &Link{} }

// Reconnect ends when another goroutine closes the link.
func (l *Link) Reconnect(url string) {
	for n := 0; l.state.Load() != 2 && remote.Get(url) != nil; n++ {
		remote.Pause(n)
	}
}
