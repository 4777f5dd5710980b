// Package ends retries with and without an end.
package ends

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"example.com/engine/remote"
)

func register() error { return remote.Get("https://consul.example/register") }

func Forever() {
	for register() != nil { // want unboundedretry `only success`
		time.Sleep(rand.N(time.Second))
	}
}

func CounterNeverMoves() error {
	for tries := 0; tries < 5; { // want unboundedretry `only success`
		if register() == nil {
			return nil
		}
		remote.Pause(tries)
	}
	return errors.New("not registered")
}

func Doubles(ctx context.Context) error {
	for wait := time.Second; remote.GetContext(ctx, "https://consul.example/join") != nil; wait *= 2 { // want unboundedretry
		if err := remote.Sleep(ctx, wait+rand.N(time.Second)); err != nil {
			return err
		}
	}
	return nil
}

func Capped(ctx context.Context) error {
	for wait := time.Second; remote.GetContext(ctx, "https://consul.example/join") != nil; wait = min(2*wait, time.Minute) {
		if err := remote.Sleep(ctx, rand.N(wait)); err != nil {
			return err
		}
	}
	return nil
}

func UntilDeadline() (err error) {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(rand.N(time.Second)) {
		if err = register(); err == nil {
			break
		}
	}
	return err
}

func UntilStopped(stop <-chan struct{}) {
	for register() != nil {
		select {
		case <-stop:
			return
		case <-time.After(rand.N(time.Second)):
		}
	}
}
