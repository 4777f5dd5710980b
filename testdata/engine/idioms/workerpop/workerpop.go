package workerpop

import (
	"log"
	"strings"
	"time"

	"example.com/engine/idioms/web"
)

type Q interface{ Pop() (string, bool) }

func Run(q Q) {
	for {
		id, ok := q.Pop()
		if !ok {
			return
		}
		if _, err := web.Client.Post("https://a.example/orders", "", strings.NewReader(id)); err != nil {
			log.Print(err)
			time.Sleep(time.Second)
		}
	}
}
