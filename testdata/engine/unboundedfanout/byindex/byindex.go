package byindex

import (
	"sync"

	"example.com/engine/remote"
)

func Fetch(urls []string) []error {
	errs := make([]error, len(urls))
	var wg sync.WaitGroup
	for i := range urls {
		wg.Go(func() { errs[i] = remote.Get(urls[i]) }) // want unboundedfanout
	}
	wg.Wait()
	return errs
}

func FetchBoth() {
	urls := []string{"http://a.internal", "http://b.internal"}
	for i := range urls {
		go func() { _ = remote.Get(urls[i]) }()
	}
}
