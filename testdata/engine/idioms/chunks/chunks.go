package chunks

import (
	"slices"
	"sync"

	"example.com/engine/idioms/web"
)

func Run(ids []string) {
	for c := range slices.Chunk(ids, 8) {
		var wg sync.WaitGroup
		for _, id := range c {
			wg.Go(func() { web.Get("https://a.example/" + id) })
		}
		wg.Wait()
	}
}
