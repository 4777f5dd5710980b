package loadtest

import (
	"example.com/engine/idioms/web"
)

func Run(n int) (bad int) {
	for i := 0; i < n; i++ {
		if _, err := web.Client.Post("https://a.example/orders", "", nil); err != nil {
			bad++
		}
	}
	return
}
