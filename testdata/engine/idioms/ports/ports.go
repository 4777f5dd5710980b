package ports

import (
	"fmt"

	"example.com/engine/idioms/web"
)

func Run() (err error) {
	for p := 8000; p < 8010; p++ {
		if err = web.Get(fmt.Sprintf("http://a.example:%d", p)); err == nil {
			return
		}
	}
	return
}
