package limitcounter

import (
	"sync"

	"example.com/engine/idioms/web"
)

func Run(ids []string) {
	var wg sync.WaitGroup
	for i, id := range ids {
		wg.Go(func() { web.Get("https://a.example/" + id) })
		if i%10 == 9 {
			wg.Wait()
		}
	}
	wg.Wait()
}
