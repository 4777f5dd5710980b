package timersperitem

import (
	"time"

	"example.com/engine/idioms/web"
)

func Run(ids []string) {
	for _, id := range ids {
		time.AfterFunc(time.Minute, func() { web.Get("https://a.example/" + id) })
	}
}
