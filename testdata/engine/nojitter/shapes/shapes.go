// Package shapes retries in each way that Go allows, always with the same wait.
package shapes

import (
	"context"
	"errors"
	"iter"
	"math"
	"time"

	"example.com/engine/remote"
)

func Exponential() (err error) {
	for n := range 5 {
		if err = remote.Get("https://a.example/"); err == nil {
			break
		}
		time.Sleep(time.Second << n) // want nojitter `makes 5 attempts`
	}
	return err
}

func Goto() error {
	left := 3
again:
	err := remote.Get("https://b.example/")
	if err != nil && left > 0 {
		left--
		time.Sleep(time.Second) // want nojitter `makes 4 attempts`
		goto again
	}
	return err
}

func Recursive() error { return descend(1) }

func descend(attempt int) error {
	err := remote.Get("https://c.example/")
	if err == nil || attempt == 6 {
		return err
	}
	<-time.After(time.Duration(attempt) * time.Second) // want nojitter `makes 6 attempts`
	return descend(attempt + 1)
}

func Schedule() (err error) {
	for _, wait := range []time.Duration{0, time.Second, 5 * time.Second} {
		time.Sleep(wait) // want nojitter `makes 3 attempts`
		if err = remote.Get("https://d.example/"); err == nil {
			break
		}
	}
	return err
}

func Ticker(ctx context.Context) error {
	tick := time.NewTicker(2 * time.Second) // want nojitter `makes 10 attempts`
	defer tick.Stop()
	for n := 1; remote.GetContext(ctx, "https://e.example/") != nil; n++ {
		if n == 10 {
			return errors.New("gave up")
		}
		select {
		case <-tick.C:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func attempts(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
			time.Sleep(time.Second) // want nojitter `makes 7 attempts`
		}
	}
}

func Iterator() (err error) {
	for range attempts(7) {
		if err = remote.Get("https://f.example/"); err == nil {
			break
		}
	}
	return err
}

func insist[T any](op func() (T, error)) (result T, err error) {
	for n := 1; n <= 3; n++ {
		if result, err = op(); err == nil {
			break
		}
		time.Sleep(time.Duration(math.Pow(2, float64(n))) * time.Second) // want nojitter `makes 3 attempts`
	}
	return result, err
}

func Generic() (int, error) {
	return insist(func() (int, error) { return 1, remote.Get("https://g.example/") })
}

func SameHelper() (string, error) {
	return insist(func() (string, error) { return "ok", remote.Get("https://h.example/") })
}
