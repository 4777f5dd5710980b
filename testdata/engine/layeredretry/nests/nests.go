// Package nests puts one retry around another.
package nests

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"time"

	"example.com/engine/remote"
)

var errGaveUp = errors.New("gave up")

func manifest() (err error) {
	for n := range 4 {
		if err = remote.Get("https://cdn.example/manifest"); err == nil {
			return nil
		}
		remote.Pause(n)
	}
	return fmt.Errorf("%w: %w", errGaveUp, err)
}

func Wrapped() (err error) {
	for n := range 3 { // want layeredretry `3 x 4 = 12`
		if err = manifest(); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func RespectsMark() (err error) {
	for n := range 3 {
		if err = manifest(); err == nil || errors.Is(err, errGaveUp) {
			break
		}
		remote.Pause(n)
	}
	return err
}

func prefetch() error {
	if err := manifest(); err != nil {
		log.Print(err)
	}
	return remote.Get("https://cdn.example/index")
}

func Swallowed() (err error) {
	for n := range 3 {
		if err = prefetch(); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func times(attempts int, op func() error) (err error) {
	for n := range attempts {
		if err = op(); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func chunk() error { return remote.Get("https://cdn.example/chunk") }

func OneHelperTwice() error {
	return times(5, func() error { return times(2, chunk) }) // want layeredretry `5 x 2 = 10`
}

func SwitchedOff() error { return times(5, func() error { return times(1, chunk) }) }

func InTurn() error {
	if err := manifest(); err != nil {
		return err
	}
	return times(3, chunk)
}

func Mirrors(hosts []string) (err error) {
	for _, host := range hosts {
		if err = times(3, func() error { return remote.Get(host + "/chunk") }); err == nil {
			break
		}
	}
	return err
}

func Supervised(ctx context.Context) {
	for ctx.Err() == nil { // want layeredretry?
		if lease(ctx) == nil || remote.Sleep(ctx, rand.N(time.Minute)) != nil {
			return
		}
	}
}

func lease(ctx context.Context) (err error) {
	for range 3 {
		if err = remote.GetContext(ctx, "https://cdn.example/lease"); err == nil {
			break
		}
		time.Sleep(rand.N(50 * time.Millisecond)) // want lostdeadline?
	}
	return err
}
