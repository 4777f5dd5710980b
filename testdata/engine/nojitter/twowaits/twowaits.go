package twowaits

import (
	"time"

	"example.com/engine/remote"
)

func attempt(url string) error {
	err := remote.Get(url)
	if err != nil {
		time.Sleep(time.Millisecond)
	}
	return err
}

func Get(url string) {
	for n := 0; n < 3 && attempt(url) != nil; n++ {
		time.Sleep(time.Second) // want nojitter
	}
}
