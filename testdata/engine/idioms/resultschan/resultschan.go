package resultschan

import (
	"fmt"

	"example.com/engine/idioms/web"
)

func Run(ids []int) {
	ch := make(chan error, len(ids))
	for _, id := range ids {
		go func() { ch <- web.Get(fmt.Sprint("https://a.example/", id)) }() // want unboundedfanout
	}
	for range ids {
		<-ch
	}
}
