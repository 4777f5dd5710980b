package zeroisforever

import (
	"example.com/engine/remote"
)

func retry(attempts int, f func() error) error {
	if attempts == 0 {
		for n := 0; f() != nil; n++ {
			remote.Pause(n)
		}
		return nil
	}
	return f()
}

func Get(attempts int) error {
	return retry(attempts, func() error { return remote.Get("http://stock.internal") })
}

func Forever() error {
	return retry(0, func() error { return remote.Get("http://stock.internal") }) // want unboundedretry
}
