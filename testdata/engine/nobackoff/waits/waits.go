// Package waits retries with little or no wait.
package waits

import (
	"context"
	"log"
	"time"

	"example.com/engine/remote"
)

func lookup() error { return remote.Get("https://dns.example/resolve") }

func AtOnce() (err error) {
	for range 3 { // want nobackoff
		if err = lookup(); err == nil {
			break
		}
	}
	return err
}

type policy struct {
	attempts int
	delay    time.Duration
}

func DelayNeverSet() (err error) {
	p := policy{attempts: 5}
	for range p.attempts { // want nobackoff `wait is zero`
		if err = lookup(); err == nil {
			break
		}
		time.Sleep(p.delay)
	}
	return err
}

func NoUnit() (err error) {
	for range 3 { // want nobackoff? `unit`
		if err = lookup(); err == nil {
			break
		}
		time.Sleep(5)
	}
	return err
}

func Spins(ctx context.Context) {
	for ctx.Err() == nil { // want nobackoff? `spins`
		if err := remote.GetContext(ctx, "https://queue.example/next"); err != nil {
			continue
		}
		log.Print("got one")
	}
}

func OneResend() error {
	if lookup() == nil {
		return nil
	}
	return lookup()
}

func Limited(ctx context.Context, limiter interface{ Wait(context.Context) error }) (err error) {
	for range 5 {
		if err := limiter.Wait(ctx); err != nil {
			return err
		}
		if err = remote.GetContext(ctx, "https://dns.example/zones"); err == nil {
			break
		}
	}
	return err
}
