package cutshort

import (
	"example.com/engine/remote"
)

func Some(urls []string, most int) {
	for i, url := range urls {
		if i >= most {
			break
		}
		go remote.Get(url) // want unboundedfanout?
	}
}

func Twice(first, second []string) {
	for _, url := range first {
		go remote.Get(url) // want unboundedfanout
	}
	for _, url := range second {
		go remote.Get(url)
	}
}
