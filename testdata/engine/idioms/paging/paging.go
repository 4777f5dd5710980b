package paging

import (
	"fmt"
	"time"

	"example.com/engine/idioms/web"
)

func Run() error {
	for p := 1; ; p++ {
		if err := web.Get(fmt.Sprintf("https://a.example?page=%d", p)); err != nil {
			return err
		}
		time.Sleep(time.Second)
	}
}
