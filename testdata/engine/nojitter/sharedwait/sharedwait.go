package sharedwait

import (
	"time"

	"example.com/engine/remote"
)

func delay(n int) time.Duration { return time.Second << n }

func First(url string) {
	for n := 0; n < 3 && remote.Get(url) != nil; n++ {
		time.Sleep(delay(n)) // want nojitter
	}
}

func Second(url string) {
	for n := 0; n < 4 && remote.Get(url) != nil; n++ {
		time.Sleep(delay(n))
	}
}
