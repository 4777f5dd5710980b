package batches

import (
	"log"
	"strings"

	"example.com/engine/idioms/web"
)

func Run(xs []string) error {
	for len(xs) > 0 {
		n := min(10, len(xs))
		if _, err := web.Client.Post("https://a.example/orders", "", strings.NewReader(strings.Join(xs[:n], ","))); err != nil {
			log.Print(err)
		}
		xs = xs[n:]
	}
	return nil
}
