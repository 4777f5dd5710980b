package maprange

import (
	"sync"

	"example.com/engine/idioms/web"
)

func Run(m map[string]int) {
	var wg sync.WaitGroup
	for k := range m {
		wg.Add(1)
		go func() { defer wg.Done(); web.Get("https://a.example/" + k) }() // want unboundedfanout
	}
	wg.Wait()
}
