package parallel

import "sync"

func Each(items []string, do func(string) error) {
	var wg sync.WaitGroup
	for _, item := range items {
		wg.Go(func() { _ = do(item) })
	}
	wg.Wait()
}
